import { useLocation } from "@remix-run/react";
import { Phone } from "lucide-react";
import type { ReactNode } from "react";
import { pathOf } from "~/web/shared/urls";
import { SignInLink } from "../../account/sign-in-link";
import { useRoot } from "../../hooks/use-root";
import { buttonClass } from "../../kit/button";
import { ActionButton } from "../../kit/form";
import { Logo } from "../../kit/logo";
import { PhoneLink } from "../phone-link";
import { MobileMenu } from "./mobile-menu";
import { NavLinks } from "./nav-links";
import { ServicesDropdown } from "./services-dropdown";

/** Where signing in leads: back to a choice made in the shop, or on to the page that asked for it. */
function useReturnPath(): string | undefined {
  const location = useLocation();
  const query = new URLSearchParams(location.search);
  if (location.pathname === "/consult" && query.has("service")) return pathOf(location);
  return query.get("redirectTo") ?? undefined;
}

/** The longer the links, the wider the screen below which they move into the drawer. */
function useLayout(): { bar: string; drawer: string } {
  const { frame, user } = useRoot();
  const labels = [...frame.beforeServices, ...frame.afterServices].map(({ label }) => label);
  if (frame.menu.length > 0) labels.push(frame.servicesLabel);
  // In characters, with three for each gap. Client Portal and Admin take 24.
  const width = labels.join("   ").length + (user ? 24 : 0);
  if (width <= 71) return { bar: "lg:flex", drawer: "lg:hidden" };
  return width <= 90 ? { bar: "xl:flex", drawer: "xl:hidden" } : { bar: "", drawer: "" };
}

export function Header(): ReactNode {
  const { site, user } = useRoot();
  const redirectTo = useReturnPath();
  const layout = useLayout();
  return (
    <header className="site-header surface-ink sticky top-0 z-40 border-b border-ink-soft">
      <div className="site-width flex h-(--header-height) items-center gap-1 sm:gap-3">
        <Logo name={site.name} />
        <nav
          aria-label="Main"
          data-signed-in={user ? "" : undefined}
          className={`ml-4 hidden shrink-0 xl:ml-8 ${layout.bar}`}
        >
          <NavLinks linkClass="header-link">
            <ServicesDropdown />
          </NavLinks>
        </nav>
        <PhoneLink className="ml-auto flex min-h-11 shrink-0 items-center gap-2 px-2.5 text-[0.95rem] font-medium hover:text-lime">
          <Phone className="size-4.5 text-lime" />
          <span className="max-sm:sr-only">{site.phone}</span>
        </PhoneLink>
        {user ? (
          <ActionButton action="/logout" variant="outline" className="shrink-0">
            Sign Out
          </ActionButton>
        ) : (
          <SignInLink
            redirectTo={redirectTo}
            className={buttonClass({ variant: "outline", size: "sm", className: "shrink-0" })}
          >
            Sign In
          </SignInLink>
        )}
        <MobileMenu className={layout.drawer} />
      </div>
    </header>
  );
}
