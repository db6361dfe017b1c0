import type { ClientRole, StaffRole } from "~/platform/db/client.server";
import type { Principal } from "./principal";
import { STAFF_ROLES } from "./roles";

export type { ClientRole, StaffRole };
export type Role = ClientRole | StaffRole;

interface Grant {
  /** A staff role reaches every client's records, and a person's role their own client's. */
  all: Role[];
  /** These reach only the records that name them as the person. */
  own?: Role[];
}

/** Who may do what. The gate, the menus, the operations and the route walk all read this. */
export const PERMISSIONS = {
  "clients.read": { all: ["owner", "consultant", "bookkeeper"] },
  "clients.annotate": { all: ["owner", "consultant", "bookkeeper"] },
  "clients.manage": { all: ["owner"] },
  "hours.read": { all: ["manager", "member", "billing", "owner", "consultant", "bookkeeper"] },
  "hours.adjust": { all: ["owner"] },
  "sessions.read": { all: ["manager", "member", "owner", "consultant", "bookkeeper"] },
  "sessions.book": { all: ["manager", "owner", "consultant"], own: ["member"] },
  "sessions.run": { all: ["owner", "consultant"] },
  /** Their own work, and with `work.oversee` anybody's. */
  "work.log": { all: ["owner", "consultant"] },
  "work.oversee": { all: ["owner"] },
  /** Covering unbilled work from hours, and writing it off. */
  "work.settle": { all: ["owner", "bookkeeper"] },
  "projects.manage": { all: ["owner", "consultant"] },

  "calendar.manage": { all: ["owner", "consultant"] },
  /** Other people's calendars and sessions, and the scheduling rules that bind them all. */
  "schedule.oversee": { all: ["owner"] },
  "tickets.use": { all: ["manager", "owner", "consultant"], own: ["member", "billing"] },
  "tickets.handle": { all: ["owner", "consultant"] },
  "leads.handle": { all: ["owner", "consultant"] },
  "orders.read": { all: ["manager", "billing", "owner", "bookkeeper"] },
  "orders.pay": { all: ["manager", "billing", "owner", "bookkeeper"] },
  /** Writing and billing them needs `payments.manage`, and a lead's also `leads.handle`. */
  "quotes.read": { all: ["manager", "owner", "bookkeeper"] },
  /** Its operations take a person, since only a client can consent to being charged. */
  "cards.manage": { all: ["manager", "owner"] },
  "billing.edit": { all: ["manager", "billing", "owner", "bookkeeper"] },
  "team.manage": { all: ["manager", "owner"] },
  "payments.manage": { all: ["owner", "bookkeeper"] },
  /** Ending one with its period, and taking that back. All else needs `payments.manage`. */
  "retainers.cancel": { all: ["manager", "owner", "bookkeeper"] },
  "reports.read": { all: ["owner", "bookkeeper"] },
  "users.manage": { all: ["owner"] },
  "data.transfer": { all: ["owner"] },
  "site.manage": { all: ["owner"] },
} satisfies Record<string, Grant>;

export type Permission = keyof typeof PERMISSIONS;

/** How far a role's permission goes, or null if it lacks it. */
export function reachOf(role: Role, permission: Permission): keyof Grant | null {
  const { all, own }: Grant = PERMISSIONS[permission];
  if (all.includes(role)) return "all";
  return own?.includes(role) ? "own" : null;
}

export function can(actor: Principal, permission: Permission): boolean {
  if (actor.kind === "system") return true;
  return "role" in actor && reachOf(actor.role, permission) !== null;
}

export function staffRolesWith(permission: Permission): StaffRole[] {
  return STAFF_ROLES.filter((role) => reachOf(role, permission));
}
