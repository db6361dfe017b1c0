import { NavLink } from "@remix-run/react";
import type { ReactNode } from "react";
import type { ServiceGroup } from "~/domain/catalog/service-menu";
import { GLIDES_TO_TOP } from "../scroll";

/** One group's services, as the menus and the footer list them. */
export function ServiceLinks({ group }: { group: ServiceGroup }): ReactNode {
  return (
    <ul>
      {group.services.map(({ slug, name }) => (
        <li key={slug}>
          <NavLink to={`/services/${slug}`} className="quiet-link" {...GLIDES_TO_TOP}>
            {name}
          </NavLink>
        </li>
      ))}
    </ul>
  );
}
