import { NavLink } from "@remix-run/react";
import type { ReactNode } from "react";
import type { MenuGroup } from "~/domain/pages/frame";
import { GLIDES_TO_TOP } from "../scroll";

interface ServiceLinksProps {
  group: MenuGroup;
  /** For a lone group, which has the whole width. */
  inColumns?: boolean;
}

/** One group's services, as the menus and the footer list them. */
export function ServiceLinks({ group, inColumns }: ServiceLinksProps): ReactNode {
  return (
    <ul className={inColumns ? "grid grid-cols-2 gap-x-8 md:grid-cols-4" : undefined}>
      {group.links.map(({ to, label }) => (
        <li key={to}>
          <NavLink to={to} className="quiet-link" {...GLIDES_TO_TOP}>
            {label}
          </NavLink>
        </li>
      ))}
    </ul>
  );
}
