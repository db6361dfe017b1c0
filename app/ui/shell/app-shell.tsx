import { Link, useLocation } from "@remix-run/react";
import clsx from "clsx";
import { ChevronDown, LogOut, type LucideIcon, Menu } from "lucide-react";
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
  /** In a long menu it is folded away, unless it holds the current page. */
  isSeldomUsed?: boolean;
  /** `covers` is another path whose pages belong under the link. */
  links: { to: string; label: string; icon: LucideIcon; covers?: string; needs?: Permission }[];
}

/** The groups with only the links that a role may follow. */
export function linksFor(can: Can, groups: NavGroup[]): NavGroup[] {
  return groups
    .map(({ links, ...group }) => ({
      ...group,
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

/** More links than fit on a laptop's screen or a phone's, so that they are set closer. */
function isLong(groups: NavGroup[]): boolean {
  return groups.flatMap(({ links }) => links).length > 14;
}

/** Where the menu scrolls, the current page's link is kept in sight. */
function reveal(link: HTMLElement | null): void {
  link?.scrollIntoView({ block: "nearest" });
}

interface GroupProps {
  group: NavGroup;
  current: string | undefined;
  isDense: boolean;
}

function Links({ group, current, isDense }: GroupProps): ReactNode {
  return (
    <div className={clsx(isDense && "grid grid-cols-2 sm:grid-cols-3 lg:grid-cols-1")}>
      {group.links.map(({ to, label, icon: Icon }) => (
        <Link
          key={to}
          to={to}
          ref={isDense && to === current ? reveal : undefined}
          aria-current={to === current ? "page" : undefined}
          className={clsx(
            "flex items-center gap-3 rounded-control px-3 text-[0.95rem] font-medium lg:py-1.5",
            isDense ? "min-h-11 leading-5 lg:min-h-0 laptop:py-1" : "py-2.5",
            to === current ? "bg-lime text-ink" : "hover:bg-ink-soft",
          )}
        >
          <Icon className="size-4.5 shrink-0" />
          {label}
        </Link>
      ))}
    </div>
  );
}

function Group(props: GroupProps): ReactNode {
  const { group, current, isDense } = props;
  const frame = clsx(isDense && "border-ink-soft laptop:border-t laptop:pt-1");
  if (isDense && group.isSeldomUsed) {
    return (
      <details open={group.links.some(({ to }) => to === current)} className={clsx("group", frame)}>
        <summary className="eyebrow flex min-h-11 list-none items-center justify-between rounded-control px-3 text-mist hover:bg-ink-soft lg:min-h-7">
          {group.label}
          <ChevronDown className="size-4 group-open:rotate-180" />
        </summary>
        <Links {...props} />
      </details>
    );
  }
  return (
    <div className={frame}>
      <p className={clsx("eyebrow px-3 text-mist", isDense ? "mb-0.5 laptop:sr-only" : "mb-1.5")}>
        {group.label}
      </p>
      <Links {...props} />
    </div>
  );
}

function Navigation({ label, groups }: { label: string; groups: NavGroup[] }): ReactNode {
  const { user } = useRoot();
  const current = currentLink(groups, useLocation().pathname);
  const isDense = isLong(groups);
  // A short menu in many groups needs the room between them too.
  const gap = isDense ? "gap-2.5 laptop:gap-1" : ["gap-5", groups.length > 2 && "laptop:gap-2"];
  return (
    <nav aria-label={label} className={clsx("flex flex-1 flex-col", gap)}>
      {groups.map((group) => (
        <Group key={group.label} group={group} current={current} isDense={isDense} />
      ))}
      <div
        className={clsx(
          "mt-auto grid gap-3 border-t border-ink-soft px-3 pt-4",
          isDense
            ? "grid-cols-[minmax(0,1fr)_auto] items-center lg:pr-0 laptop:pt-2"
            : "grid-cols-1",
        )}
      >
        {user && (
          <div className="text-sm">
            <p className="truncate font-semibold">{fullName(user)}</p>
            <p className="truncate text-mist">{user.email}</p>
          </div>
        )}
        <ActionButton action="/logout" variant="outline">
          {!isDense && <LogOut />}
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
  const isLongMenu = isLong(groups);
  useLiveUpdates();
  return (
    <div className="min-h-dvh lg:grid lg:grid-cols-[16rem_minmax(0,1fr)]">
      <header className="surface-ink relative">
        <div
          className={clsx(
            "flex flex-col gap-x-4 px-4 py-3 lg:sticky lg:top-0 lg:h-dvh lg:gap-5 lg:overflow-y-auto lg:py-5",
            isLongMenu && "laptop:gap-2 laptop:py-3",
          )}
        >
          <div className="pr-14 lg:px-2">
            <Logo name={site.name} />
            <p
              className={clsx(
                "mt-2 font-display font-semibold text-lime lg:mt-4",
                isLongMenu && "laptop:mt-1",
              )}
            >
              {title}
            </p>
            {!isLongMenu && <p className="hidden text-sm text-mist lg:block">{subtitle}</p>}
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
