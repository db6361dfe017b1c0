import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { MINUTE_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { textOf } from "../../sandbox/site/http";
import { waitFor } from "../../sandbox/site/wait";
import { startMailbox } from "../../sandbox/stand-ins/smtp";
import {
  assertAccepted,
  assertCheckPasses,
  assertPaymentsCredited,
  checkoutIn,
  purchaseForm,
  replyForm,
  type Send,
  type Stage,
} from "./stage";

async function assertRefused(send: Send, reason: RegExp): Promise<void> {
  const response = await send();
  assert.ok(response.status >= 500, `Expected a failure, but the answer was ${response.status}`);
  assert.match(await textOf(response), reason);
}

async function buy(stage: Stage, send = purchaseForm(stage)): Promise<void> {
  await stage.site.stripe.pay(checkoutIn(await send()));
}

export async function stripeOutages(stage: Stage): Promise<string> {
  const ordersBefore = await db.order.count();
  const send = purchaseForm(stage);
  for (const mode of [500, 429, "lose-reply", "hang"] as const) {
    stage.site.stripe.fail({ mode });
    await assertRefused(send, /could not reach the payment service/);
  }
  stage.site.stripe.fail(null);
  const checkoutSessionId = checkoutIn(await send());

  stage.site.stripe.fail({ mode: 500 });
  await stage.site.stripe.pay(checkoutSessionId);
  assert.equal(await db.payment.count({ where: { checkoutSessionId } }), 0);
  stage.site.stripe.fail(null);
  await assertPaymentsCredited(stage);
  assert.equal(await db.order.count(), ordersBefore + 1, "Trying again left extra orders");
  return "500, 429, a lost reply and a timeout each gave a clear error; then one order, paid once.";
}

/** The sweep runs each minute and at start-up, so a restart stands in for the wait. */
export async function lostWebhooks(stage: Stage, options: { hurries: boolean }): Promise<string> {
  const { site } = stage;
  const { webhookUrl } = site.stripe;
  site.stripe.webhookUrl = null;
  await buy(stage);
  if (options.hurries) await site.restart("SIGTERM");
  await assertPaymentsCredited(stage, 2 * MINUTE_MS);
  site.stripe.webhookUrl = webhookUrl;
  return "With no webhook and no return from Stripe, the sweep credited the payment once.";
}

export async function mailOutage(stage: Stage): Promise<string> {
  const { site } = stage;
  const isOutboxEmpty = async (): Promise<boolean> =>
    (await db.mail.count({ where: { status: { not: "sent" } } })) === 0;
  await waitFor("the outbox to empty", isOutboxEmpty);
  await site.mailbox.close();

  await buy(stage);
  await assertPaymentsCredited(stage);
  const waiting = await waitFor("a failed delivery", () =>
    db.mail.findFirst({ where: { status: "queued", attempts: { gt: 0 } } }),
  );

  const mailbox = await startMailbox(site.mailbox.port);
  site.mailbox.close = mailbox.close;
  await waitFor("the outbox to empty", isOutboxEmpty);
  const copies = mailbox.received.filter(({ subject }) => subject === waiting.subject);
  assert.equal(copies.length, 1, `"${waiting.subject}" did not arrive exactly once`);
  return "A purchase went through, and its receipt arrived once when the server came back.";
}

/** Makes the system refuse the server's every write to a file, which needs no root and no mount. */
function limitFileSize({ site }: Stage, limit: "0" | "unlimited"): void {
  execFileSync("prlimit", [`--pid=${site.server.pid}`, `--fsize=${limit}:`]);
}

export async function fullDisk(stage: Stage): Promise<string> {
  if (spawnSync("prlimit", ["--version"]).error) return "NOT RUN: it needs Linux's prlimit.";
  const message = "Sent while the disk was full";
  const [purchase, reply] = [purchaseForm(stage), replyForm(stage, message)];
  const checkoutSessionId = checkoutIn(await purchaseForm(stage)());

  limitFileSize(stage, "0");
  await assertRefused(purchase, /disk is full/);
  await assertRefused(reply, /disk is full/);
  await stage.site.stripe.pay(checkoutSessionId);
  assert.equal(await db.payment.count({ where: { checkoutSessionId } }), 0);
  assert.equal((await stage.client.fetch("/consultant")).status, 200, "Pages must still open");

  limitFileSize(stage, "unlimited");
  await buy(stage, purchase);
  assertAccepted(await reply());
  assert.equal(await db.ticketMessage.count({ where: { message } }), 1);
  await assertPaymentsCredited(stage);
  await assertCheckPasses(stage);
  return "Forms said so and pages still opened. A payment made meanwhile was credited afterwards.";
}
