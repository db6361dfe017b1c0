import { NavLink } from "@remix-run/react";
import type { ReactNode } from "react";
import { useRoot } from "../../hooks/use-root";

interface NavLinksProps {
  linkClass: string;
  /** The services menu, which sits among the links. */
  children: ReactNode;
}

/** The site's links in their order, with those that only clients and admins get. */
export function NavLinks({ linkClass, children }: NavLinksProps): ReactNode {
  const { user, frame } = useRoot();

  function renderLink({ to, label }: { to: string; label: string }): ReactNode {
    return (
      <NavLink key={to} to={to} className={linkClass}>
        {label}
      </NavLink>
    );
  }

  return (
    <>
      {frame.beforeServices.map(renderLink)}
      {frame.menu.length > 0 && children}
      {frame.afterServices.map(renderLink)}
      {user && renderLink({ to: "/consultant", label: "Client Portal" })}
      {user?.staffRole && renderLink({ to: "/admin", label: "Admin" })}
    </>
  );
}
