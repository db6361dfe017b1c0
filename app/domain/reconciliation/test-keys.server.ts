/** Payments made with Stripe's test keys moved no money, yet are booked like any other. */
import { now } from "~/platform/clock";
import {
  db,
  type Order,
  type Payment,
  type Prisma,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import { usesTestKey } from "~/platform/stripe.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { clearFlag, raiseFlag, rewordFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { formatCount, formatMoney } from "../basics/format";
import { type Paged, paginate } from "../basics/paging";
import { repriceLot } from "../ledger/movements.server";
import { itemOf } from "../orders/item.server";
import { endAtOnce } from "../periods/first-payment.server";
import { takeBackMinutes, timeBought } from "../receivables/lots.server";
import type { BookedTime } from "../receivables/minutes.server";
import { assertPaymentMayChange, unapplyPayment } from "../receivables/receive.server";
import { assertNoTimerOn, voidLot } from "../sessions/void-lot.server";
import { assertPeriodOpen, businessDate } from "../settings/books.server";
import { readSettings } from "../settings/store.server";
import { clearPaymentFlags } from "./payment-flags.server";

export const TEST_KEY_PAYMENTS = { livemode: false, isTest: false } as const;

const FLAG_KEY = "test-key-payments";
const REASON = "It was bought with a test payment";

export interface TestKeyPayment {
  id: string;
  orderId: string | null;
  clientName: string | null;
  productName: string | null;
  amountCents: number;
  receivedAt: string;
  /** What is left of the hours that it bought. */
  time: BookedTime | null;
  /** It paid for a session that had taken place, which becomes a test with it. */
  paidForWork: boolean;
}

const BOOKS = {
  refunds: true,
  disputes: true,
  order: { include: { client: CLIENT_COLUMNS, lines: true, lots: true } },
} satisfies Prisma.PaymentInclude;

type PaymentBooks = Prisma.PaymentGetPayload<{ include: typeof BOOKS }>;

/** Once the test keys are gone, tells the admin of the payments that were made with them. */
export async function flagTestKeyPayments(): Promise<void> {
  if (usesTestKey()) return;
  const { _count, _sum } = await db.payment.aggregate({
    _count: true,
    _sum: { amountCents: true },
    where: TEST_KEY_PAYMENTS,
  });
  if (_count === 0) return;
  const message = `Your books count ${formatCount(_count, "payment")} made with Stripe's test keys, ${formatMoney(_sum.amountCents ?? 0)} in all. No real money moved.`;
  await transact(async (tx) => {
    const path = "/admin/payments/test-keys";
    await raiseFlag(tx, { key: FLAG_KEY, topic: "payment", message, path });
    await rewordFlag(tx, FLAG_KEY, message);
  });
}

async function describe(payment: PaymentBooks): Promise<TestKeyPayment> {
  const { id, orderId, order, amountCents } = payment;

  return {
    id,
    orderId,
    clientName: order && labelClient(order.client).name,
    productName: order && itemOf(order).productName,
    amountCents,
    receivedAt: payment.receivedAt.toISOString(),
    paidForWork: payment.settlesOrder && order?.origin === "session",
    time: orderId && payment.settlesOrder ? await timeBought(db, orderId) : null,
  };
}

export async function testKeyPayments(
  actor: Principal,
  page: number,
): Promise<Paged<TestKeyPayment>> {
  authorize(actor, "payments.manage");
  const where = TEST_KEY_PAYMENTS;
  return paginate(page, await db.payment.count({ where }), async (window) => {
    const orderBy = { receivedAt: "asc" } as const;
    const payments = await db.payment.findMany({ where, include: BOOKS, orderBy, ...window });
    return Promise.all(payments.map(describe));
  });
}

/** A session as the end of a test mode leaves it. */
function endedTest(): { isTest: true; archivedAt: Date } {
  return { isTest: true, archivedAt: now() };
}

/** An invoice that staff wrote, or that has had real money, is no test because a test card paid it. */
async function staysOwed(tx: Tx, { id, origin }: Order): Promise<boolean> {
  const real = {
    orderId: id,
    settlesOrder: true,
    isTest: false,
    OR: [{ livemode: true }, { livemode: null }],
  };
  return origin === "written" || (await tx.payment.count({ where: real })) > 0;
}

/** An order that becomes a test leaves the books whole, with whatever it had before this payment. */
async function assertMayTakeOut(
  reader: Tx,
  payment: Payment & { order: Order | null },
): Promise<void> {
  await assertPaymentMayChange(reader, payment);
  const { order, settlesOrder } = payment;
  if (!order || order.isTest || !settlesOrder || (await staysOwed(reader, order))) return;
  const where = { orderId: order.id };
  const documents = await reader.billingDocument.findMany({ where, select: { issuedAt: true } });
  for (const { issuedAt } of documents) await assertPeriodOpen(reader, businessDate(issuedAt));
  const undone = await reader.payment.findMany({ where: { ...where, undoneAt: { not: null } } });
  for (const mistake of undone) await assertPaymentMayChange(reader, mistake);
}

async function takeOut(tx: Tx, actor: Principal, payment: PaymentBooks): Promise<void> {
  const { id, order } = payment;
  await assertMayTakeOut(tx, payment);
  await tx.payment.update({ where: { id }, data: { isTest: true } });
  await clearPaymentFlags(tx, payment);
  // The live account will never say how these ended.
  await tx.dispute.deleteMany({ where: { paymentId: id, status: "open" } });
  if (order && payment.settlesOrder && (await staysOwed(tx, order))) {
    await takeBackMinutes(tx, actor, await unapplyPayment(tx, actor, order.id, id));
  } else if (order && payment.settlesOrder) {
    await tx.order.update({ where: { id: order.id }, data: { isTest: true } });
    if (order.retainerId)
      await endAtOnce(tx, actor, order.retainerId, "it was paid with a test key");
    const billed = { orderId: order.id, billing: "afterwards" } as const;
    await tx.consultingSession.updateMany({ where: billed, data: endedTest() });
    for (const { id: lotId } of order.lots) await voidLot(tx, { actor, lotId, reason: REASON });
  }
  await recordAudit(tx, {
    actor,
    action: "payment.marked_test",
    summary: `Took a test-key payment of ${formatMoney(payment.amountCents)} out of the books`,
    clientId: order?.clientId,
    subjectId: id,
  });
}

/**
 * Makes test records of those orders' lots, and of the sessions that drew on them. Test and real
 * minutes never mix, so a lot that shares a session with other minutes stays real, though voided.
 * So does one that closed books count. Either is worth nothing from now on.
 */
async function markHoursAsTest(tx: Tx): Promise<void> {
  const bought = { isTest: false, order: { isTest: true } };
  const closed = { lte: (await readSettings(tx, "books")).closedThrough ?? "" };
  const lots = await tx.lot.findMany({
    where: {
      ...bought,
      movements: { none: { countsOn: closed } },
      entries: { none: { session: { workedOn: closed } } },
    },
  });
  let lotIds = lots.map(({ id }) => id);
  for (let before = Infinity; lotIds.length < before;) {
    before = lotIds.length;
    const drewOnOthers = {
      OR: [{ entries: { some: { lotId: { notIn: lotIds } } } }, { uncovered: { some: {} } }],
    };
    const unmixed = { id: { in: lotIds }, entries: { none: { session: drewOnOthers } } };
    lotIds = (await tx.lot.findMany({ where: unmixed })).map(({ id }) => id);
  }
  const drewOnThese = { entries: { some: { lotId: { in: lotIds } } } };
  await tx.consultingSession.updateMany({ where: drewOnThese, data: endedTest() });
  await tx.lot.updateMany({ where: { id: { in: lotIds } }, data: { isTest: true } });
  await tx.hoursMovement.deleteMany({ where: { lotId: { in: lotIds } } });
  for (const lot of await tx.lot.findMany({ where: bought })) await repriceLot(tx, lot, 0, "sold");
}

/** Makes test orders of them all, and removes the hours that they bought. Returns how many. */
export async function takeOutTestKeyPayments(actor: Principal): Promise<number> {
  authorize(actor, "payments.manage");
  if (usesTestKey()) throw new DomainError("Change to your live Stripe key first.");
  const settling = { ...TEST_KEY_PAYMENTS, settlesOrder: true };
  await assertNoTimerOn(db, { order: { payments: { some: settling } } });
  const waiting = await db.payment.findMany({
    where: TEST_KEY_PAYMENTS,
    include: { order: true },
    orderBy: { receivedAt: "asc" },
  });
  // Closed books refuse before anything has changed.
  for (const payment of waiting) await assertMayTakeOut(db, payment);
  // One transaction each, so that a long list does not hold up the site.
  for (const { id } of waiting) {
    await transact(async (tx) => {
      const where = { id, ...TEST_KEY_PAYMENTS };
      const payment = await tx.payment.findUnique({ where, include: BOOKS });
      if (payment) await takeOut(tx, actor, payment);
    });
  }
  await transact(async (tx) => {
    await markHoursAsTest(tx);
    await clearFlag(tx, FLAG_KEY);
    await recordAudit(tx, {
      actor,
      action: "payment.marked_test",
      summary: `Finished taking ${formatCount(waiting.length, "test-key payment")} out of the books`,
    });
  });
  return waiting.length;
}
