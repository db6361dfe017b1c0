import fc from "fast-check";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { DomainError } from "~/domain/basics/errors";
import { confirmCheckout } from "~/domain/payments/checkout-return.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { sweepCheckouts } from "~/domain/payments/sweep.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { revenueCents } from "~/domain/reports/revenue.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { fromNow, MINUTE_MS, now, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { checkout, makeClient, order } from "../../sandbox/samples/factories";
import { ApiError } from "../../sandbox/stand-ins/stripe/errors";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { freshShop } from "../support/domain";
import { minutesOf, receive } from "../support/payments";

const PRICE_CENTS = 71_250;
const MINUTES = 300;

interface Scene {
  stripe: StripeStandIn;
  orderId: string;
  /** The order's checkouts, oldest first. */
  checkouts: string[];
}

type Move = (scene: Scene, pick: number) => Promise<unknown>;

function latest({ checkouts }: Scene): string {
  return checkouts.at(-1)!;
}

function choose<Item>(items: Item[], pick: number): Item | undefined {
  return items[pick % items.length];
}

const webhook: Move = async ({ stripe }, pick) => {
  const event = choose(stripe.events, pick);
  if (event) await receive(stripe, event);
};

const PAYMENT_MOVES = {
  pay: (scene) => scene.stripe.pay(latest(scene)),
  payLater: (scene) => scene.stripe.payLater(latest(scene)),
  bankPays: (scene) => scene.stripe.settleDelayed(latest(scene), "succeeded"),
  bankFails: (scene) => scene.stripe.settleDelayed(latest(scene), "failed"),
  expire: (scene) => scene.stripe.expire(latest(scene)),
  retry: async ({ checkouts, orderId }) => checkouts.push(await checkout(orderId)),
  markPaid: ({ orderId }) => markOrderPaid({ actor: SYSTEM, orderId }),
  cancel: ({ orderId }) => cancelOrder({ actor: SYSTEM, orderId }),
  returnPage: ({ checkouts }, pick) => confirmCheckout(SYSTEM, choose(checkouts, pick)!),
  sweep: sweepCheckouts,
  webhook,
} satisfies Record<string, Move>;

const REFUND_MOVES = {
  refundInStripe: (scene, pick) =>
    scene.stripe.refundInDashboard(scene.stripe.sessions.get(latest(scene))!.payment_intent!, pick),
  refundInPanel: async ({ orderId }, pick) => {
    const payment = await db.payment.findFirst({ where: { orderId } });
    if (payment) await refundPayment({ actor: SYSTEM, paymentId: payment.id, amountCents: pick });
  },
  refundFails: ({ stripe }, pick) =>
    stripe.setRefundStatus(choose([...stripe.refunds.keys()], pick) ?? "", "failed"),
  webhook,
} satisfies Record<string, Move>;

const MOVES: Record<string, Move> = { ...PAYMENT_MOVES, ...REFUND_MOVES };

/** Rounds of named moves. Those in one round run at the same time. */
function scripts(moves: object): fc.Arbitrary<[string, number][][]> {
  const move = fc.tuple(
    fc.constantFrom(...Object.keys(moves)),
    fc.integer({ min: 1, max: 30_000 }),
  );
  return fc.array(fc.array(move, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 5 });
}

function allowRefusal(error: unknown): void {
  if (!(error instanceof DomainError || error instanceof ApiError)) throw error;
}

/** Plays a script on a new order, then delivers all its events at once, newest first. */
async function play(stripe: StripeStandIn, script: [string, number][][]) {
  stripe.events.length = 0;
  stripe.refunds.clear();
  const client = await makeClient();
  const orderId = await order(client, "package-starter");
  const scene = { stripe, orderId, checkouts: [await checkout(orderId)] };
  for (const round of script) {
    setClock(fromNow(MINUTE_MS));
    await Promise.all(round.map(([name, pick]) => MOVES[name]!(scene, pick).catch(allowRefusal)));
  }
  await Promise.all(stripe.events.toReversed().map((event) => receive(stripe, event)));
  return { client, ...scene };
}

test("no order of payment events grants minutes twice, or loses money", async () => {
  const stripe = await freshShop();
  stripe.now = now;
  const endings = new Set<string>();
  const property = fc.asyncProperty(scripts(PAYMENT_MOVES), async (script) => {
    const { client, orderId, checkouts } = await play(stripe, script);
    const { status, payments, documents } = await db.order.findUniqueOrThrow({
      where: { id: orderId },
      include: { payments: true, documents: true },
    });
    const sessions = [...new Set(checkouts)].map((id) => stripe.sessions.get(id)!);
    const paid = sessions.filter((session) => session.payment_status === "paid");
    const payable = sessions.filter((session) => session.status === "open");
    const times = status === "paid" ? 1 : 0;

    expect(await minutesOf(client)).toBe(MINUTES * times);
    expect([payments.length, documents.length]).toEqual([times, times]);
    expect(payments.filter(({ method }) => method === "stripe")).toHaveLength(paid.length);
    expect(payable.length).toBeLessThanOrEqual(status === "open" ? 1 : 0);
    endings.add(payments[0]?.method ?? status);
  });
  await fc.assert(property, { seed: 20_261_225, numRuns: 50 });
  expect([...endings].sort()).toEqual(["cancelled", "invoice", "open", "stripe"]);
  expect(await checkIntegrity()).toEqual([]);
});

test("after any refunds and failures, minutes and revenue agree with Stripe", async () => {
  const stripe = await freshShop();
  stripe.now = now;
  const property = fc.asyncProperty(scripts(REFUND_MOVES), async (script) => {
    const { client, orderId } = await play(stripe, [[["pay", 1]], ...script]);
    const refunded = [...stripe.refunds.values()]
      .filter(({ status }) => status !== "failed")
      .reduce((total, { amount }) => total + amount, 0);
    const removed = Math.floor((MINUTES * refunded) / PRICE_CENTS);

    expect(await revenueCents(client.id)).toBe(PRICE_CENTS - refunded);
    expect(await minutesOf(client)).toBe(MINUTES - removed);
    const { _sum } = await db.refund.aggregate({
      _sum: { minutesRemoved: true },
      where: { payment: { orderId }, appliedAt: { not: null }, reversedAt: null },
    });
    expect(_sum.minutesRemoved ?? 0).toBe(removed);
  });
  await fc.assert(property, { seed: 20_261_225, numRuns: 20 });
  expect(await checkIntegrity()).toEqual([]);
});
