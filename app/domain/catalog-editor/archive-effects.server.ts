import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { formatCount, formatHours } from "../basics/format";
import { catalog, soldServices } from "../catalog/store.server";
import { owedHours } from "../reports/hours/owed.server";
import { NOT_ENDED } from "../retainers/find.server";
import { UNFINISHED } from "../sessions/status";
import { archiveObstacle, findService } from "./services.server";

export interface ArchiveEffects {
  /** Why it cannot be archived. */
  obstacle: string | null;
  /** Each thing that names the service, and what becomes of it. */
  touches: { what: string; outcome: string }[];
  emptiesShop: boolean;
}

/** What the owner reads before archiving a service. Test hours and sessions are left out. */
export async function archiveEffects(actor: Principal, service: string): Promise<ArchiveEffects> {
  const row = await findService(actor, service);
  const held = (await owedHours()).find((owed) => owed.service === service)?.minutes ?? 0;
  const bookings = await db.consultingSession.count({
    // Asked as `false`, SQLite would read every real session by that index.
    where: { service, isTest: { not: true }, status: { in: UNFINISHED } },
  });
  const orders = await db.order.count({
    where: { status: "open", isTest: false, lines: { some: { service, kind: "hours" } } },
  });
  const retainers = await db.retainer.count({ where: { service, ...NOT_ENDED } });
  const plans = await db.plan.count({ where: { service, withdrawnAt: null } });
  const ownRates = await db.clientRate.count({ where: { service } });

  const touches = [
    held > 0 && {
      what: `${formatHours(held)} that clients hold`,
      outcome: "Can still be booked and worked off.",
    },
    bookings > 0 && {
      what: formatCount(bookings, "unfinished session"),
      outcome: "Not cancelled.",
    },
    orders > 0 && {
      what: formatCount(orders, "unpaid order"),
      outcome: "Can still be paid, and the hours are then usable.",
    },
    retainers > 0 && {
      what: formatCount(retainers, "retainer"),
      outcome: "Renewals go on until you end them.",
    },
    plans > 0 && { what: formatCount(plans, "monthly plan"), outcome: "Taken out of the shop." },
    ownRates > 0 && {
      what: `${formatCount(ownRates, "client")} with a rate of their own`,
      outcome: "The rate is kept, and still prices work beyond their hours.",
    },
  ];
  return {
    obstacle: archiveObstacle(row, catalog().services),
    touches: touches.filter((touch) => touch !== false),
    emptiesShop: row.isSold && soldServices().every(({ id }) => id === service),
  };
}
