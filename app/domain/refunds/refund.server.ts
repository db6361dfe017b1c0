import { now } from "~/platform/clock";
import { db, type Prisma, type Tx } from "~/platform/db/client.server";
import { isStripeConfigured, usesTestKey } from "~/platform/stripe.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { boughtWith } from "../orders/item.server";
import {
  blocksRefunds,
  describeBooking,
  minutesRefunded,
  refundableCents,
  totalRemoved,
} from "../orders/refund-rules";
import { whileSomeoneWaits } from "../payments/stripe-calls.server";
import { transactOnce } from "../submissions/once.server";
import { applyRefund } from "./effects.server";
import { bookingsToCancel } from "./minutes.server";
import { sendRefund } from "./send.server";
import { failedRefundFlag } from "./stripe-refunds.server";

/** The sessions that an admin has agreed to cancel, and the zone in which to name any other. */
interface Agreement {
  sessionIds: string[];
  timeZone: string;
}

export interface RefundRequest {
  actor: Principal;
  paymentId: string;
  /** All that is left by default. */
  amountCents?: number | null;
  reason?: string | null;
  /** If given, the refund is refused rather than cancel any other session. */
  mayCancel?: Agreement;
}

export interface RefundResult {
  /** False when Stripe gave no answer. The refund is saved, and a job sends it again. */
  isConfirmed: boolean;
}

const BOOKS = {
  order: true,
  refunds: true,
  disputes: true,
} satisfies Prisma.PaymentInclude;

type PaymentBooks = Prisma.PaymentGetPayload<{ include: typeof BOOKS }>;

function assertRefundable(payment: PaymentBooks): void {
  if (payment.method === "stripe" && !isStripeConfigured()) {
    throw new DomainError("This was paid through Stripe, whose keys are no longer set.");
  }
  if (payment.livemode === usesTestKey()) {
    const keys = payment.livemode ? "live" : "test";
    throw new DomainError(`This was paid with Stripe's ${keys} keys, which are no longer set.`);
  }
  if (payment.disputes.some(blocksRefunds)) {
    throw new DomainError("This payment is disputed. Wait for the bank's decision.");
  }
  if (payment.refunds.some((refund) => refund.status === "requested")) {
    throw new DomainError("An earlier refund of this payment is still waiting for Stripe.");
  }
  if (refundableCents(payment) === 0) throw new DomainError("Nothing is left to refund.");
}

async function assertCancelsOnly(
  tx: Tx,
  payment: PaymentBooks,
  { amountCents, sessionIds, timeZone }: { amountCents: number } & Agreement,
): Promise<void> {
  const bought = await boughtWith(tx, payment);
  if (!bought) return;
  const refunds = [...payment.refunds, { kind: "refund", status: "pending", amountCents } as const];
  const minutes = minutesRefunded(bought.minutes, { ...payment, refunds }) - totalRemoved(payment);
  const bookings = await bookingsToCancel(tx, bought.lot, minutes);
  if (bookings.every(({ id }) => sessionIds.includes(id))) return;

  const names = bookings.map((booking) => describeBooking(booking, timeZone));
  throw new DomainError(
    `A refund of ${formatMoney(amountCents)} cancels ${names.join(" and ")}. Tick the box to go ahead.`,
    { field: "mayCancel" },
  );
}

/** Writes a refund's row. One made outside Stripe takes effect at once. Returns its id. */
export async function openRefund(
  tx: Tx,
  { actor, paymentId, kind, reason, ...request }: RefundRequest & { kind: "refund" | "discount" },
): Promise<string> {
  const where = { id: paymentId };
  const payment = found(await tx.payment.findUnique({ where, include: BOOKS }), "payment");
  assertRefundable(payment);
  const refundable = refundableCents(payment);
  const amountCents = request.amountCents ?? refundable;
  if (amountCents < 1 || amountCents > refundable) {
    const message = `Amount must be from $0.01 to ${formatMoney(refundable)}`;
    throw new DomainError(message, { field: "amount" });
  }
  if (request.mayCancel)
    await assertCancelsOnly(tx, payment, { amountCents, ...request.mayCancel });

  const status = payment.method === "stripe" ? "requested" : "succeeded";
  const refund = await tx.refund.create({
    data: { paymentId, kind, status, amountCents, reason, createdAt: now() },
  });
  await recordAudit(tx, {
    actor,
    action: "refund.requested",
    summary: `Asked for a ${kind} of ${formatMoney(amountCents)}`,
    clientId: payment.order?.clientId,
    subjectId: refund.id,
    after: { amountCents, reason },
  });
  if (status === "succeeded") await applyRefund(tx, actor, refund);
  return refund.id;
}

/** Sends a committed refund to Stripe if it needs that, and reports how it stands. */
export async function confirmRefund(refundId: string): Promise<RefundResult> {
  try {
    await whileSomeoneWaits(() => sendRefund(refundId));
  } catch (error) {
    const isStripeSilent = error instanceof DomainError && error.code === "unavailable";
    if (!isStripeSilent) throw error;
  }
  const { status } = await db.refund.findUniqueOrThrow({ where: { id: refundId } });
  if (status === "failed") {
    const flag = await db.flag.findUnique({ where: { key: failedRefundFlag(refundId) } });
    throw new DomainError(`Stripe refused the refund. ${flag?.message ?? ""}`.trim());
  }
  return { isConfirmed: status !== "requested" };
}

/** Returns some or all of a payment, and takes back the minutes that the money bought. */
export async function refundPayment(request: RefundRequest): Promise<RefundResult> {
  authorize(request.actor, "payments.manage");
  const refundId = await transactOnce(request.actor, (tx) =>
    openRefund(tx, { ...request, kind: "refund" }),
  );
  return confirmRefund(refundId);
}
