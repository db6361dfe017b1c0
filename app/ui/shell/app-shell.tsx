import { Link, useLocation } from "@remix-run/react";
import clsx from "clsx";
import { LogOut, type LucideIcon, Menu } from "lucide-react";
import type { ReactNode } from "react";
import type { Permission } from "~/domain/access/permissions";
import { fullName } from "~/domain/basics/format";
import { OutOfDateNotice } from "../connection/out-of-date-notice";
import type { Can } from "../hooks/use-can";
import { useLiveUpdates } from "../hooks/use-live-updates";
import { useRoot } from "../hooks/use-root";
import { ActionButton } from "../kit/form";
import { Logo } from "../kit/logo";
import { Notice } from "../kit/notice";
import { TestModeBanner } from "./test-mode-banner";

export interface NavGroup {
  label: string;
  /** `covers` is another path whose pages belong under the link. */
  links: { to: string; label: string; icon: LucideIcon; covers?: string; needs?: Permission }[];
}

/** The groups with only the links that a role may follow. */
export function linksFor(can: Can, groups: NavGroup[]): NavGroup[] {
  return groups
    .map(({ label, links }) => ({
      label,
      links: links.filter(({ needs }) => !needs || can(needs)),
    }))
    .filter(({ links }) => links.length > 0);
}

/** The link whose path is the longest start of the current one. */
function currentLink(groups: NavGroup[], pathname: string): string | undefined {
  const isUnder = (path: string): boolean => `${pathname}/`.startsWith(`${path}/`);
  const containing = groups
    .flatMap(({ links }) => links)
    .filter(({ to, covers = to }) => isUnder(to) || isUnder(covers));
  return containing.sort((a, b) => b.to.length - a.to.length)[0]?.to;
}

function Navigation({ label, groups }: { label: string; groups: NavGroup[] }): ReactNode {
  const { user } = useRoot();
  const current = currentLink(groups, useLocation().pathname);
  return (
    <nav aria-label={label} className="flex flex-1 flex-col gap-5">
      {groups.map((group) => (
        <div key={group.label}>
          <p className="eyebrow mb-1.5 px-3 text-mist">{group.label}</p>
          {group.links.map(({ to, label: text, icon: Icon }) => (
            <Link
              key={to}
              to={to}
              aria-current={to === current ? "page" : undefined}
              className={clsx(
                "flex items-center gap-3 rounded-control px-3 py-2.5 text-[0.95rem] font-medium lg:py-1.5",
                to === current ? "bg-lime text-ink" : "hover:bg-ink-soft",
              )}
            >
              <Icon className="size-4.5" />
              {text}
            </Link>
          ))}
        </div>
      ))}
      <div className="mt-auto grid grid-cols-1 gap-3 border-t border-ink-soft px-3 pt-4">
        {user && (
          <div className="text-sm">
            <p className="truncate font-semibold">{fullName(user)}</p>
            <p className="truncate text-mist">{user.email}</p>
          </div>
        )}
        <ActionButton action="/logout" variant="outline">
          <LogOut />
          Sign Out
        </ActionButton>
      </div>
    </nav>
  );
}

interface AppShellProps {
  title: string;
  subtitle: string;
  groups: NavGroup[];
  children: ReactNode;
}

/** The frame of the portal and the admin panel. Every page inside it is live. */
export function AppShell({ title, subtitle, groups, children }: AppShellProps): ReactNode {
  const { site, user, maintenance } = useRoot();
  const { pathname } = useLocation();
  useLiveUpdates();
  return (
    <div className="min-h-dvh lg:grid lg:grid-cols-[16rem_minmax(0,1fr)]">
      <header className="surface-ink relative">
        <div className="flex flex-col gap-x-4 px-4 py-3 lg:sticky lg:top-0 lg:h-dvh lg:gap-5 lg:overflow-y-auto lg:py-5">
          <div className="pr-14 lg:px-2">
            <Logo name={site.name} />
            <p className="mt-2 font-display font-semibold text-lime lg:mt-4">{title}</p>
            <p className="hidden text-sm text-mist lg:block">{subtitle}</p>
          </div>
          <details key={pathname} className="lg:hidden">
            <summary className="absolute top-4 right-3 grid size-11 list-none place-items-center rounded-full bg-ink-soft">
              <Menu className="size-5" />
              <span className="sr-only">Menu</span>
            </summary>
            <div className="pt-5 pb-2">
              <Navigation label={title} groups={groups} />
            </div>
          </details>
          <div className="hidden min-w-0 flex-1 lg:grid lg:grid-cols-1">
            <Navigation label={title} groups={groups} />
          </div>
        </div>
      </header>
      <main
        // Somebody else may sign in from another tab, and must not find the last user's text.
        key={user?.email}
        id="main"
        className="mx-auto flex w-full max-w-site flex-col gap-6 px-gutter pt-6 pb-24 lg:pt-10"
      >
        <OutOfDateNotice />
        {maintenance && (
          <Notice tone="orange" title="Maintenance mode is on">
            Everyone but staff sees the maintenance page.
          </Notice>
        )}
        <TestModeBanner />
        {children}
      </main>
    </div>
  );
}
