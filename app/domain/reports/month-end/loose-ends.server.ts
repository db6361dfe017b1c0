import { db } from "~/platform/db/client.server";
import { isStripeConfigured, usesTestKey } from "~/platform/stripe.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { addDays } from "../../basics/days";
import { formatCount } from "../../basics/format";
import { NOT_A_QUOTE } from "../../orders/books.server";
import { adminOrderPath } from "../../orders/paths";
import { startOfBusinessDay } from "../../settings/books.server";
import { settings } from "../../settings/store.server";
import { UNBILLED } from "../../work/accounted.server";
import { REPORTS_PATH } from "./report";

export interface LooseEnd {
  /** Such as "2 draft renewals". */
  what: string;
  /** What closing does to it. */
  effect: string;
  path: string;
}

/** Of the days that are open so far, and that today's key can read. */
async function paymentsWithoutFee(endsAt: Date): Promise<number> {
  if (!isStripeConfigured()) return 0;
  const { closedThrough } = settings().books;
  const opensAt = closedThrough ? startOfBusinessDay(addDays(closedThrough, 1)) : undefined;
  return db.payment.count({
    where: {
      method: "stripe",
      livemode: !usesTestKey(),
      isTest: false,
      receivedAt: { gte: opensAt, lt: endsAt },
      fees: { none: { kind: "payment" } },
    },
  });
}

/** What is still open on or before a day, for whoever is about to close the books through it. */
export async function looseEnds(actor: Principal, through: string): Promise<LooseEnd[]> {
  authorize(actor, "reports.read");
  const byThen = { lt: startOfBusinessDay(addDays(through, 1)) };
  const drafts = { status: "draft", isTest: false, ...NOT_A_QUOTE } as const;
  const onceIssued = "An invoice counts on the day that it is issued.";
  const kinds = [
    {
      count: await db.order.count({ where: { ...drafts, periodStartsOn: { lte: through } } }),
      noun: "draft renewal",
      effect: onceIssued,
      path: "/admin/payments?status=draft",
    },
    {
      count: await db.order.count({
        where: { ...drafts, periodStartsOn: null, createdAt: byThen },
      }),
      noun: "draft invoice",
      effect: onceIssued,
      path: "/admin/payments?status=draft",
    },
    {
      count: await db.deskTimer.count({ where: { isTest: false, startedAt: byThen } }),
      noun: "unsaved timer",
      effect: "Once the books are closed, that work can be saved only under a later day.",
      path: "/admin/time?staff=all",
    },
    {
      count: await db.consultingSession.count({
        where: { isTest: false, status: "confirmed", timer: { startedAt: byThen } },
      }),
      noun: "running or paused session",
      effect: "A session counts on the day that it ends.",
      path: "/admin/sessions",
    },
    {
      count: await db.payment.count({
        where: {
          orderId: null,
          isTest: false,
          receivedAt: byThen,
          refunds: { none: { status: "succeeded" } },
        },
      }),
      noun: "unmatched payment",
      effect: "Matching or removing one may then need the books reopened.",
      path: adminOrderPath(null),
    },
    {
      count: await db.uncoveredWork.count({
        where: { ...UNBILLED, session: { ...UNBILLED.session, workedOn: { lte: through } } },
      }),
      noun: "unbilled time record",
      effect: "Work that is invoiced after closing earns on that later day.",
      path: "/admin/time/unbilled",
    },
    {
      count: await db.uncoveredWork.count({
        where: { line: { order: drafts }, session: { workedOn: { lte: through } } },
      }),
      noun: "drafted time record",
      effect: "Work on a draft that is issued after closing earns on that later day.",
      path: "/admin/payments?status=draft",
    },
    {
      count: await paymentsWithoutFee(byThen.lt),
      noun: "unread Stripe fee",
      effect:
        "A fee that is read after closing counts on the first open day. Check Now reads them.",
      path: `${REPORTS_PATH}#stripe`,
    },
  ];
  return kinds
    .filter(({ count }) => count > 0)
    .map(({ count, noun, effect, path }) => ({ what: formatCount(count, noun), effect, path }));
}
