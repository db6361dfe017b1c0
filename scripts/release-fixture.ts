/**
 * `npm run fixture` saves a small site as this release stores it. Every later release must open
 * it whole, so a released fixture is never made again.
 */
import fs from "node:fs";
import { asStaff } from "~/domain/access/principal";
import { writeBackup } from "~/domain/backups/create.server";
import { receiveInquiry } from "~/domain/leads/receive.server";
import { grantHours } from "~/domain/ledger/grant.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { pauseTimer, startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { addNote, replyAsStaff } from "~/domain/tickets/write.server";
import { DAY_MS, fromNow, MINUTE_MS, now, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { packageVersion } from "~/platform/paths.server";
import { buy, configure, makeAdmin, makeClient, order } from "../sandbox/samples/factories";
import { ticketWithFile } from "../sandbox/samples/ticket-with-file";
import { turnOnTwoFactor } from "../sandbox/samples/two-factor";
import { openDataFolder } from "../sandbox/site/data-folder";
import { startStripeStandIn, type StripeStandIn } from "../sandbox/stand-ins/stripe/stand-in";

const FOLDER = "tests/fixtures/releases";
const service = "web-development";

async function sell(admin: User, client: User, stripe: StripeStandIn): Promise<void> {
  const actor = asStaff(admin);
  await buy(client, "minutes-30");
  await order(client, "quick-30");
  const { id: orderId } = await buy(client, "package-starter", { stripe });
  const payment = await db.payment.findFirstOrThrow({ where: { orderId } });
  await refundPayment({ actor, paymentId: payment.id, amountCents: 5000 });
  const gift = { minutes: 30, reason: "Welcome", expiresOn: null };
  await grantHours({ actor, email: client.email, service, ...gift });
}

async function work(admin: User, client: User): Promise<void> {
  const actor = asStaff(admin);
  const booking = { actor, clientId: client.id, service, isTest: false, minutes: 30 };
  const prepaid = await bookSession({ ...booking, startsAt: now() });
  const terms = { actor, email: client.email, service, minutes: 60, priceCents: 15_000 };
  for (const sessionId of [prepaid, await createAfterwardsSession(terms)]) {
    await startTimer({ actor, sessionId });
    setClock(fromNow(11 * MINUTE_MS));
    await stopTimer({ actor, sessionId, note: "Reviewed the site" });
  }
  const paused = await createAfterwardsSession(terms);
  await startTimer({ actor, sessionId: paused });
  await pauseTimer({ actor, sessionId: paused });
  await bookSession({ ...booking, startsAt: fromNow(7 * DAY_MS) });
}

async function correspond(admin: User, client: User): Promise<void> {
  const actor = asStaff(admin);
  const ticketId = await ticketWithFile(client, Buffer.from("notes"));
  await addNote({ actor, ticketId, note: "An internal note" });
  await replyAsStaff({ actor, ticketId, message: "A reply" });
  await receiveInquiry(actor, {
    firstName: "Test",
    lastName: "Lead",
    email: "lead@example.com",
    phone: "(919) 555-0101",
    company: null,
    serviceCategory: "web-development",
    specificService: null,
    message: "An inquiry",
    website: false,
  });
}

const stripe = await startStripeStandIn();
const folder = await openDataFolder({ ...stripe.env, SESSION_SECRET: "for this fixture only" });
try {
  await configure("site", { name: "Test Agency" });
  const admin = await makeAdmin({ email: "admin@example.com" });
  const client = await makeClient({ email: "client@example.com", company: 'Zoë, "李"' });
  await turnOnTwoFactor(admin);
  await sell(admin, client, stripe);
  await work(admin, client);
  await correspond(admin, client);

  const file = `${FOLDER}/${packageVersion()}.tar.gz`;
  fs.mkdirSync(FOLDER, { recursive: true });
  await writeBackup(file);
  console.log(`Wrote ${file}.`);
} finally {
  await Promise.all([stripe.close(), folder.remove()]);
}
