/**
 * Kills the server while its jobs renew retainers and charge saved cards. They run each minute and
 * at start-up, so a restart stands in for the wait.
 */
import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { formatCount } from "~/domain/basics/format";
import { UNDECIDED_CHARGE } from "~/domain/orders/card-plan.server";
import { businessDate } from "~/domain/settings/books.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db, type PaymentMethod, type User } from "~/platform/db/client.server";
import { saveCard } from "../../sandbox/samples/cards";
import { makeClient } from "../../sandbox/samples/factories";
import { makeRetainer } from "../../sandbox/samples/retainers";
import { waitFor } from "../../sandbox/site/wait";
import { assertCheckPasses, type Stage } from "./stage";

/** Enough that the job is still at work when the server first answers. */
const DUE_AT_ONCE = 30;

interface Payers {
  byCard: User;
  byInvoice: User;
}

/** One that is started `daysAgo` for today leaves its period to the renewal job. */
async function retain(client: User, method: PaymentMethod, daysAgo: number): Promise<void> {
  const startsOn = businessDate();
  setClock(fromNow(-daysAgo * DAY_MS));
  await makeRetainer(client, { method, startsOn });
  setClock(null);
}

function countDue(): Promise<number> {
  return db.retainer.count({ where: { renewsOn: { lte: businessDate() } } });
}

/** Returns whether the kill left renewals undone. */
async function killWhileRenewing({ site }: Stage, payers: Payers): Promise<boolean> {
  while ((await countDue()) < DUE_AT_ONCE) {
    await retain(payers.byCard, "stripe", 1);
    await retain(payers.byInvoice, "invoice", 1);
  }
  await site.restart();
  const left = randomInt(DUE_AT_ONCE / 2, DUE_AT_ONCE);
  await waitFor("renewals to begin", async () => (await countDue()) <= left);
  await site.server.stop("SIGKILL");
  return (await countDue()) > 0;
}

/** Neither Stripe's answer nor its webhook arrives, so the money is taken and not recorded. */
async function killWhileCharging({ site }: Stage, payers: Payers): Promise<void> {
  const { stripe } = site;
  const { webhookUrl } = stripe;
  await retain(payers.byCard, "stripe", 0);
  const before = stripe.paymentIntents.size;
  stripe.webhookUrl = null;
  stripe.fail({ mode: "lose-reply", path: "/v1/payment_intents", method: "POST" });
  await site.restart();
  await waitFor("a charge", () => stripe.paymentIntents.size > before);
  await site.server.stop("SIGKILL");
  stripe.fail(null);
  stripe.webhookUrl = webhookUrl;
  assert.ok(await db.paymentAttempt.count({ where: UNDECIDED_CHARGE }), "A charge left no trace");
}

async function assertBilledOnce({ site }: Stage): Promise<void> {
  const retainers = await db.retainer.findMany({
    include: {
      orders: {
        include: { lots: true, payments: true, documents: { where: { kind: "invoice" } } },
      },
    },
  });
  const intents = [...site.stripe.paymentIntents.values()];
  for (const { id, method, orders } of retainers) {
    const payments = method === "stripe" ? 1 : 0;
    assert.deepEqual(
      orders.map((order) => [order.documents.length, order.lots.length, order.payments.length]),
      [[1, 1, payments]],
      "A period does not have exactly one invoice, lot and payment",
    );
    const charges = intents.filter(({ metadata }) => metadata.retainerId === id);
    assert.equal(charges.length, payments, "A period was not charged exactly once");
  }
}

export async function renewalDrill(stage: Stage, rounds: number): Promise<string> {
  const { site } = stage;
  const payers = { byCard: await makeClient(), byInvoice: await makeClient() };
  await retain(payers.byCard, "invoice", 0);
  await saveCard(site.stripe, payers.byCard);
  await site.server.stop();

  let cutShort = 0;
  for (let round = 0; round < rounds; round += 1) {
    if (await killWhileRenewing(stage, payers)) cutShort += 1;
    await killWhileCharging(stage, payers);
  }
  assert.ok(cutShort > 0, "No kill came in the middle of the renewals");

  await site.restart();
  await waitFor("every renewal", async () => (await countDue()) === 0);
  await site.restart();
  const unpaid = { clientId: payers.byCard.clientId, status: "open" } as const;
  await waitFor("every charge", async () => (await db.order.count({ where: unpaid })) === 0);
  await assertBilledOnce(stage);
  await assertCheckPasses(stage);

  const periods = formatCount(await db.retainerPeriod.count(), "period");
  return `${formatCount(cutShort, "kill")} cut renewals short, and ${rounds} came after Stripe took a charge. Each of ${periods} was billed once.`;
}
