import { DateTime } from "luxon";
import { asPerson } from "~/domain/access/principal";
import { deductMinutes } from "~/domain/ledger/adjust-lot.server";
import { expireDueLots } from "~/domain/ledger/expiry.server";
import { grantHours } from "~/domain/ledger/grant.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { syncDisputes } from "~/domain/refunds/disputes.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { createAfterwardsSession, logWork } from "~/domain/sessions/add.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { placeOrder } from "~/domain/shop/place-order.server";
import { fromNow, MINUTE_MS, setClock } from "~/platform/clock";
import { db, type Payment, type User } from "~/platform/db/client.server";
import { buy } from "../../sandbox/samples/factories";
import type { Cast } from "./cast";
import { type Happening, workday } from "./timeline";

function latestPayment({ clientId }: User): Promise<Payment> {
  return db.payment.findFirstOrThrow({
    where: { order: { clientId } },
    orderBy: { receivedAt: "desc" },
  });
}

async function refundHalfAnHour({ admin: actor, client }: Cast): Promise<void> {
  const { id: paymentId } = await latestPayment(client);
  await refundPayment({ actor, paymentId, amountCents: 15_000, reason: "Needed less time" });
}

async function giveDiscount({ admin: actor, clinic }: Cast): Promise<void> {
  const { orderId } = await latestPayment(clinic);
  const { id: lotId } = await db.lot.findFirstOrThrow({ where: { orderId } });
  await discountLot({ actor, lotId, percent: 10 });
}

function grantExpiringHour({ admin: actor, client: { email } }: Cast): Promise<unknown> {
  const expiresOn = DateTime.now().plus({ days: 45 }).toISODate();
  const reason = "A free hour to try our CRM work";
  return grantHours({ actor, email, service: "crm-solutions", minutes: 60, reason, expiresOn });
}

async function grantAndDeduct({ admin: actor, bakery: { email } }: Cast): Promise<void> {
  const expiresOn = DateTime.now().minus({ days: 10 }).toISODate();
  const grant = { email, service: "ai-integration", minutes: 90, reason: "Trial offer", expiresOn };
  await deductMinutes({ actor, lotId: await grantHours({ actor, ...grant }), minutes: 30 });
}

function logOffTheClock({ admin: actor, client: { email } }: Cast): Promise<unknown> {
  const note = "Renewed the certificate and checked the backups";
  return logWork({ actor, email, service: "web-development", minutes: 20, note });
}

async function billAfterwards({ admin: actor, bakery: { email } }: Cast): Promise<void> {
  const terms = { actor, email, service: "business-strategy", minutes: 60, priceCents: 30_000 };
  const sessionId = await createAfterwardsSession(terms);
  await startTimer({ actor, sessionId });
  setClock(fromNow(25 * MINUTE_MS));
  await stopTimer({ actor, sessionId, note: "Talked through opening a second shop" });
}

function orderByInvoice({ clinic }: Cast): Promise<unknown> {
  return placeOrder({
    actor: asPerson(clinic),

    service: "web-development",
    product: "package-business",
    method: "invoice",
    testMode: false,
  });
}

async function disputePayment({ gallery, stripe }: Cast): Promise<void> {
  const { paymentIntentId } = await latestPayment(gallery);
  await stripe.openDispute(paymentIntentId ?? "");
  await syncDisputes({ payment_intent: paymentIntentId ?? "" });
}

function buyMinuteSession({ client, stripe }: Cast): Promise<unknown> {
  return buy(client, "minutes-30", { service: "business-strategy", stripe });
}

/** One of each thing that can happen to money and minutes besides buying and spending them. */
export function recentMoney(cast: Cast): Happening[] {
  const steps: [daysAgo: number, step: (cast: Cast) => Promise<unknown>][] = [
    [35, grantAndDeduct],
    [21, refundHalfAnHour],
    [17, giveDiscount],
    [14, grantExpiringHour],
    [9, logOffTheClock],
    [7, expireDueLots],
    [5, billAfterwards],
    [4, orderByInvoice],
    [2, disputePayment],
    [1, buyMinuteSession],
  ];
  return steps.map(([daysAgo, step]) => ({ at: workday(-daysAgo, 17), happen: () => step(cast) }));
}
