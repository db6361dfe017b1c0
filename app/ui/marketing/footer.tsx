import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import {
  LINKS_AFTER_SERVICES,
  LINKS_BEFORE_SERVICES,
  OFFICE_HOURS,
  TAGLINE,
} from "~/content/navigation";
import { serviceMenu } from "~/domain/catalog/service-menu";
import { useRoot } from "../hooks/use-root";
import { Logo } from "../kit/logo";
import { GroupMark } from "./group-mark";
import { ServiceLinks } from "./header/service-links";
import { PhoneLink } from "./phone-link";

const PAGES = [
  ...LINKS_BEFORE_SERVICES,
  { to: "/services", label: "Services" },
  ...LINKS_AFTER_SERVICES,
  { to: "/terms", label: "Terms" },
  { to: "/privacy", label: "Privacy" },
];

export function Footer(): ReactNode {
  const { site } = useRoot();
  return (
    <footer className="surface-ink">
      <div className="site-width pt-14 sm:pt-20">
        <div className="flex flex-wrap items-start justify-between gap-x-16 gap-y-8">
          <div className="grid max-w-sm min-w-0 grid-cols-1 gap-4">
            <Logo name={site.name} />
            <p className="text-mist">{TAGLINE}</p>
          </div>
          <address className="grid min-w-0 grid-cols-1 justify-items-start not-italic md:justify-items-end">
            <PhoneLink className="font-display text-3xl font-semibold tracking-tight hover:text-lime" />
            <a href={`mailto:${site.email}`} className="py-1 text-lg wrap-anywhere hover:text-lime">
              {site.email}
            </a>
            <span className="text-sm text-mist">{OFFICE_HOURS}</span>
          </address>
        </div>
        <div className="ruler mt-10 text-mist/40" />
        <nav
          aria-label="Services"
          className="grid grid-cols-2 gap-x-4 gap-y-8 py-10 text-sm md:grid-cols-4"
        >
          {serviceMenu.map((group) => (
            <div key={group.id}>
              <p className="mb-2 flex items-center gap-2 font-display font-semibold lg:text-base">
                <GroupMark group={group.id} />
                {group.name}
              </p>
              <ServiceLinks group={group} />
            </div>
          ))}
        </nav>
        <div className="flex flex-wrap items-center justify-between gap-x-10 gap-y-3 border-t border-ink-soft pt-6 pb-20 text-sm">
          <nav aria-label="Footer" className="flex flex-wrap gap-x-6">
            {PAGES.map(({ to, label }) => (
              <Link key={to} to={to} className="quiet-link">
                {label}
              </Link>
            ))}
          </nav>
          <p className="text-mist">
            © {site.name} · {site.address}
          </p>
        </div>
      </div>
    </footer>
  );
}
