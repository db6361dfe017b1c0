import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { recoverPaymentsAfterRestore } from "~/domain/backups/aftermath.server";
import { addDays, addMonths, monthOf } from "~/domain/basics/days";
import { chargeCards } from "~/domain/cards/charge.server";
import { expireDueLots } from "~/domain/ledger/expiry.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { issueDraft } from "~/domain/receivables/issue.server";
import { renewRetainers } from "~/domain/retainers/renew.server";
import { warnOfUse } from "~/domain/retainers/warnings.server";
import { closeBooksThrough } from "~/domain/settings-page/close-books.server";
import { businessDate, isClosed } from "~/domain/settings/books.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { now, setClock } from "~/platform/clock";
import { db, transact, type User } from "~/platform/db/client.server";
import { saveCard } from "../../sandbox/samples/cards";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { makeRetainer } from "../../sandbox/samples/retainers";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { freshShop } from "../support/domain";
import { taxSiteAt, VAT } from "../support/invoices";
import { flagMessages } from "../support/payments";
import { reportFigures } from "../support/reports";
import { backUp } from "../support/restore";
import { changeTerms, ordersOf } from "../support/retainers";
import { work } from "../support/work";

/** Three years of an agency that lives on retainers, with a clock that moves by a few days at a time. */

const FIRST_DAY = "2027-01-01";
const LAST_DAY = "2030-01-05";

const RETAINERS = [
  { startsOn: "2027-01-31", rolloverMonths: 1, byCard: true },
  {
    startsOn: "2027-01-12",
    rolloverMonths: 3,
    rolloverCapMinutes: 300,
    minutes: 437,
    feeCents: 99_999,
    byCard: true,
  },
  {
    startsOn: "2027-02-15",
    service: "web-development",
    minutes: 180,
    needsReview: true,
    byCard: false,
  },
];

/** The server is off from the first day of each until the second. */
const DOWNTIME = [
  ["2027-06-10", "2027-07-02"],
  ["2029-02-08", "2029-05-20"],
] as const;

interface Agency {
  stripe: StripeStandIn;
  owner: User;
  clients: { user: User; retainerId: string; startsOn: string; cardId: string | null }[];
  /** A whole number below the limit. */
  roll: (limit: number) => number;
}

async function openAgency(seed: number): Promise<Agency> {
  const stripe = await freshShop();
  stripe.now = now;
  setClock(`${FIRST_DAY}T17:00:00Z`);
  await taxSiteAt(VAT);
  const clients = [];
  for (const { byCard, ...terms } of RETAINERS) {
    const user = await makeClient();
    const retainerId = await makeRetainer(user, terms);
    const cardId = byCard ? (await saveCard(stripe, user)).paymentMethodId : null;
    clients.push({ user, retainerId, cardId, startsOn: terms.startsOn });
  }
  const rolls = fc.sample(fc.noBias(fc.nat(1_000_000)), { seed, numRuns: 10_000 });
  return { stripe, clients, owner: await makeAdmin(), roll: (limit) => rolls.pop()! % limit };
}

async function runJobs() {
  await expireDueLots();
  await renewRetainers();
  await chargeCards();
  await warnOfUse();
}

function someClient({ clients, roll }: Agency) {
  return clients[roll(clients.length)]!;
}

/** Work is entered up to six days late, so some of it belongs to a period that has been billed. */
async function doBusiness(agency: Agency) {
  const { stripe, owner, roll } = agency;
  const date = addDays(businessDate(), -roll(7));
  await work(owner, someClient(agency).user, {
    minutes: 30 + roll(600),
    date: isClosed(date) ? businessDate() : date,
  });

  const { user, retainerId, cardId } = someClient(agency);
  const event = roll(24);
  if (event === 0)
    await changeTerms(retainerId, { feeCents: 80_000 + roll(90_000), minutes: 120 + roll(700) });
  if (event === 1) await buy(user, "hours-2", { stripe });
  if (cardId && event === 2) stripe.setCardBehaviour(cardId, "needs-authentication");
  if (cardId && event >= 3 && event <= 7) stripe.setCardBehaviour(cardId, "declines");
  if (cardId && event >= 12) stripe.setCardBehaviour(cardId, "works");
}

/** Drafts are issued, and what is unpaid comes by transfer, some of it so late that a renewal waits. */
async function doBookkeeping({ roll }: Agency, isThorough = false) {
  const orders = await db.order.findMany({
    where: { status: { in: ["draft", "open"] } },
    orderBy: { id: "asc" },
  });
  for (const { id: orderId, status, dueOn } of orders) {
    if (status === "draft") await transact((tx) => issueDraft(tx, SYSTEM, orderId));
    else if (isThorough || (dueOn! < addDays(businessDate(), -9) && roll(3) === 0))
      await markOrderPaid({ actor: SYSTEM, orderId });
  }
}

function daysOf(month: string) {
  return { from: `${month}-01`, to: addDays(`${addMonths(month, 1)}-01`, -1) };
}

async function monthEnd(month: string) {
  const days = daysOf(month);
  return {
    hours: await reportFigures("prepaid", days, { in: "hours" }),
    money: await reportFigures("prepaid", days),
    owed: await reportFigures("receivables", days),
    tax: await reportFigures("tax", days),
    cash: await reportFigures("cash", days),
    time: await reportFigures("time", days),
  };
}

type Closed = Map<string, Awaited<ReturnType<typeof monthEnd>>>;

/** From the 4th, the books are closed through last month. */
async function closeMonths(closed: Closed) {
  const open = monthOf(addDays(businessDate(), -3));
  for (let month = monthOf(FIRST_DAY); month < open; month = addMonths(month, 1)) {
    if (closed.has(month)) continue;
    await closeBooksThrough(SYSTEM, daysOf(month).to);
    closed.set(month, await monthEnd(month));
  }
}

/** Worked out apart from the product's calendar. */
function periodStarts(startsOn: string) {
  const starts = Array.from({ length: 40 }, (_, months) =>
    DateTime.fromISO(startsOn).plus({ months }).toISODate()!,
  );
  return starts.filter((day) => day <= LAST_DAY);
}

async function expectEachPeriodBilledOnce({ stripe, clients }: Agency) {
  const charges = [...stripe.paymentIntents.values()].filter(
    ({ status, metadata }) => status === "succeeded" && metadata.retainerId,
  );
  for (const { retainerId, startsOn } of clients) {
    const orders = await ordersOf(retainerId);
    expect(orders.map((order) => order.periodStartsOn)).toEqual(periodStarts(startsOn));
    for (const { id: orderId, periodStartsOn, status } of orders) {
      const ofPeriod = charges.filter(
        ({ metadata }) =>
          metadata.retainerId === retainerId && metadata.periodStartsOn === periodStartsOn,
      );
      const payments = await db.payment.findMany({ where: { orderId } });
      expect({
        status,
        payments: payments.length,
        invoices: await db.billingDocument.count({ where: { orderId, kind: "invoice" } }),
        lots: await db.lot.count({ where: { orderId } }),
        charges: ofPeriod.map(({ id }) => id),
      }).toEqual({
        status: "paid",
        payments: 1,
        invoices: 1,
        lots: 1,
        charges: payments.flatMap((payment) => payment.paymentIntentId ?? []),
      });
    }
  }
}

async function expectMonthsToFollowOn(closed: Closed) {
  let carried: unknown[] = [0, 0, 0];
  for (const [month, asClosed] of closed) {
    const { hours, money, owed } = asClosed;
    expect([hours.Opening, money.Opening, owed.Opening], month).toEqual(carried);
    carried = [hours.Closing, money.Closing, owed.Closing];
    expect(await monthEnd(month), month).toEqual(asClosed);
  }
}

test("over three years each period is billed once, and each month opens as the last one closed", async () => {
  const agency = await openAgency(17);
  const { stripe, roll } = agency;
  const closed: Closed = new Map();
  const seen = { held: false, drafts: 0 };

  async function liveUntil(lastDay: string) {
    while (businessDate() < lastDay) {
      const wanted = addDays(businessDate(), 2 + roll(7));
      const day = DOWNTIME.find(([off, on]) => off <= wanted && wanted < on)?.[1] ?? wanted;
      setClock(`${day < lastDay ? day : lastDay}T17:00:00Z`);
      await runJobs();
      seen.held ||= (await flagMessages()).some((message) => message.includes("has not renewed"));
      seen.drafts = Math.max(seen.drafts, await db.order.count({ where: { status: "draft" } }));
      await doBusiness(agency);
      await doBookkeeping(agency);
      await closeMonths(closed);
    }
  }

  // Both cards are charged between the backup and its restore, which loses those renewals.
  await liveUntil("2028-05-10");
  await doBookkeeping(agency, true);
  await runJobs();
  const restore = await backUp();
  for (const { cardId } of agency.clients) if (cardId) stripe.setCardBehaviour(cardId, "works");
  const paymentsKept = await db.payment.count();
  setClock("2028-06-01T17:00:00Z");
  await runJobs();
  expect(await db.payment.count()).toBe(paymentsKept + 2);
  await restore();
  await runJobs();
  await recoverPaymentsAfterRestore();
  await liveUntil(LAST_DAY);

  for (let round = 0; round < 3; round += 1) {
    await doBookkeeping(agency, true);
    await runJobs();
  }
  expect([
    seen.held,
    seen.drafts >= 6,
    (await db.paymentAttempt.count({ where: { status: "failed" } })) >= 10,
  ]).toEqual([true, true, true]);
  expect(await db.orderLine.count({ where: { kind: "work" } })).toBeGreaterThan(10);
  expect(await db.cappedMinutes.count()).toBeGreaterThan(3);

  await expectEachPeriodBilledOnce(agency);
  expect(closed.size).toBe(36);
  await expectMonthsToFollowOn(closed);
  expect([await flagMessages(), await checkIntegrity()]).toEqual([[], []]);
}, 300_000);
