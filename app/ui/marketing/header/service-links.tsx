import { Link, useLocation } from "@remix-run/react";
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
  // Every page lists every service three times, and a NavLink takes twice the work of a Link.
  const current = useLocation().pathname.toLowerCase().replace(/\/$/, "");
  return (
    <ul className={inColumns ? "grid grid-cols-2 gap-x-8 md:grid-cols-4" : undefined}>
      {group.links.map(({ to, label }) => (
        <li key={to}>
          <Link
            to={to}
            aria-current={to === current ? "page" : undefined}
            className="quiet-link"
            {...GLIDES_TO_TOP}
          >
            {label}
          </Link>
        </li>
      ))}
    </ul>
  );
}
