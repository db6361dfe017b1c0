import { NavLink } from "@remix-run/react";
import type { ReactNode } from "react";
import { LINKS_AFTER_SERVICES, LINKS_BEFORE_SERVICES } from "~/content/navigation";
import { useRoot } from "../../hooks/use-root";

interface NavLinksProps {
  linkClass: string;
  /** The services menu, which sits among the links. */
  children: ReactNode;
}

/** The site's links in their order, with those that only clients and admins get. */
export function NavLinks({ linkClass, children }: NavLinksProps): ReactNode {
  const { user } = useRoot();

  function renderLink({ to, label }: { to: string; label: string }): ReactNode {
    return (
      <NavLink key={to} to={to} className={linkClass}>
        {label}
      </NavLink>
    );
  }

  return (
    <>
      {LINKS_BEFORE_SERVICES.map(renderLink)}
      {children}
      {LINKS_AFTER_SERVICES.map(renderLink)}
      {user && renderLink({ to: "/consultant", label: "Client Portal" })}
      {user?.staffRole && renderLink({ to: "/admin", label: "Admin" })}
    </>
  );
}
