import { Link } from "@remix-run/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import { useRoot } from "../hooks/use-root";
import { Logo } from "../kit/logo";
import { GroupMark } from "./group-mark";
import { ServiceLinks } from "./header/service-links";
import { PhoneLink } from "./phone-link";

export function Footer(): ReactNode {
  const { site, frame } = useRoot();
  return (
    <footer className="surface-ink">
      <div className="site-width pt-14 sm:pt-20">
        <div className="flex flex-wrap items-start justify-between gap-x-16 gap-y-8">
          <div className="grid max-w-sm min-w-0 grid-cols-1 gap-4">
            <Logo name={site.name} />
            <p className="text-mist">{frame.tagline}</p>
          </div>
          <address className="grid min-w-0 grid-cols-1 justify-items-start not-italic md:justify-items-end">
            <PhoneLink className="font-display text-3xl font-semibold tracking-tight hover:text-lime" />
            <a href={`mailto:${site.email}`} className="py-1 text-lg wrap-anywhere hover:text-lime">
              {site.email}
            </a>
            <span className="text-sm text-mist">{frame.officeHours}</span>
          </address>
        </div>
        <div className="ruler mt-10 text-mist/40" />
        {frame.menu.length > 0 && (
          <nav
            aria-label="Services"
            className="grid grid-cols-2 gap-x-4 gap-y-8 py-10 text-sm md:grid-cols-4"
          >
            {frame.menu.map((group) => (
              <div key={group.id} className={clsx(frame.menu.length === 1 && "col-span-full")}>
                <p className="mb-2 flex items-center gap-2 font-display font-semibold lg:text-base">
                  <GroupMark color={group.color} />
                  {group.name}
                </p>
                <ServiceLinks group={group} inColumns={frame.menu.length === 1} />
              </div>
            ))}
          </nav>
        )}
        <div className="flex flex-wrap items-center justify-between gap-x-10 gap-y-3 border-ink-soft pt-6 pb-20 text-sm [nav+&]:border-t">
          <nav aria-label="Footer" className="flex flex-wrap gap-x-6">
            {frame.footer.map(({ to, label }) => (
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
