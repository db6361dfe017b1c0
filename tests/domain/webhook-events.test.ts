import { beforeEach, expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM, VISITOR } from "~/domain/access/principal";
import { recoverPaymentsAfterRestore } from "~/domain/backups/aftermath.server";
import { noteOverdueInvoices } from "~/domain/delivery/overdue.server";
import { deleteLeadWithCalls, moveByLink } from "~/domain/intro-calls/change.server";
import { confirmIntroCall } from "~/domain/intro-calls/confirm.server";
import { requestIntroCall } from "~/domain/intro-calls/request.server";
import { callRequestSchema } from "~/domain/intro-calls/schemas";
import { deleteLead } from "~/domain/leads/inbox.server";
import { receiveInquiry } from "~/domain/leads/receive.server";
import { inquirySchema } from "~/domain/leads/schemas";
import { expireDueLots } from "~/domain/ledger/expiry.server";
import { addMailToTicket, makeLeadOfMail } from "~/domain/mail-in/review.server";
import { introCallToken } from "~/domain/mail/intro-call-link.server";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { deletionEffects } from "~/domain/privacy/deletion-effects.server";
import { withdrawOrders } from "~/domain/receivables/credit.server";
import { issueDraft } from "~/domain/receivables/issue.server";
import { scheduleSession } from "~/domain/scheduling/book.server";
import { calendlyLinkFor } from "~/domain/scheduling/calendly/offer.server";
import { receiveCalendlyEvent } from "~/domain/scheduling/calendly/webhook.server";
import { cancelBooking, markNoShow } from "~/domain/scheduling/cancel-booking.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { deleteSession } from "~/domain/sessions/delete.server";
import { deleteTicket } from "~/domain/tickets/manage.server";
import { addNote, replyAsClient, replyAsStaff } from "~/domain/tickets/write.server";
import { turnEndpointOff, turnEndpointOn } from "~/domain/webhooks/endpoints.server";
import { queueNewEvents } from "~/domain/webhooks/queue.server";
import type { Payload } from "~/domain/webhooks/webhook";
import { now, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import {
  buy,
  checkout,
  configure,
  makeAdmin,
  makeClient,
  makeColleague,
  order,
  orderByInvoice,
} from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { makeRetainer } from "../../sandbox/samples/retainers";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import {
  CALENDLY_ENV,
  calendlyEvent,
  enableCalendly,
  signCalendly,
  type TestInvitee,
} from "../support/calendly";
import { freshShop } from "../support/domain";
import { spendMinutes } from "../support/history";
import { fee, transfer } from "../support/invoices";
import { issueInvoice } from "../support/invoicing";
import { arrive, MAIL_IN } from "../support/mail-in";
import { accept, draftBillOf, sentQuote } from "../support/quotes";
import { backUp } from "../support/restore";
import { goTo, payAndGoTo } from "../support/retainers";
import { book, clientWithAnHour, mailsAbout } from "../support/scheduling";
import { makeTicket } from "../support/tickets";
import { connect, startReceiver } from "../support/webhooks";
import { work } from "../support/work";

const FRIDAY = "2027-03-12T14:00:00.000Z";
const MONDAY = "2027-03-15T14:00:00.000Z";

let stripe: StripeStandIn;
let endpointId: string;
let seen: number;

beforeEach(async () => {
  const { host, url } = await startReceiver();
  const env = { APP_URL: "https://agency.example", OUTBOUND_ALLOWED_HOSTS: host };
  // Intro calls need mail to be set up. These tests send none.
  stripe = await freshShop({ ...CALENDLY_ENV, ...MAIL_IN, ...env, SMTP_URL: `smtp://${host}` });
  stripe.now = now;
  setClock("2027-03-08T12:00:00Z");
  endpointId = await connect(url);
  seen = 0;
});

/** What has been queued since the last call. */
async function news(): Promise<Payload[]> {
  await queueNewEvents();
  await queueNewEvents();
  const rows = await db.webhookDelivery.findMany({ orderBy: { eventId: "asc" }, skip: seen });
  seen += rows.length;
  return rows.map(({ payload }) => payload as Payload);
}

const newTypes = async () => (await news()).map(({ type }) => type);

const inquire = (more = {}) =>
  receiveInquiry(VISITOR, inquirySchema.parse({ ...INQUIRY, ...more }));

test("a lead is told with its link, and spam is not", async () => {
  await inquire({ website: "https://spam.example" });
  const leadId = await inquire();
  expect(await news()).toEqual([
    {
      type: "lead.received",
      timestamp: "2027-03-08T12:00:00.000Z",
      data: expect.objectContaining({
        leadId,
        email: INQUIRY.email,
        url: `https://agency.example/admin/leads/${leadId}`,
      }),
    },
  ]);
});

test("a booking is told with the times of each moment, however late the job runs", async () => {
  const client = await clientWithAnHour();
  await news();
  const actor = asPerson(client);
  const sessionId = await book(client, FRIDAY);
  await scheduleSession({ actor, sessionId, startsAt: new Date(MONDAY) });
  await cancelBooking({ actor, sessionId });
  const data = { kind: "session", sessionId, clientId: client.id, clientName: "Test Client" };
  expect(await news()).toMatchObject([
    { type: "booking.made", data: { ...data, startsAt: FRIDAY, previousStartsAt: null } },
    { type: "booking.moved", data: { ...data, startsAt: MONDAY, previousStartsAt: FRIDAY } },
    { type: "booking.cancelled", data: { ...data, startsAt: MONDAY } },
  ]);
});

test("deleting a booking cancels it, but a session without a time and a no-show are no cancellations", async () => {
  const client = await clientWithAnHour();
  const actor = asStaff(await makeAdmin());
  await news();
  const terms = { actor, client: client.id, clientId: client.id, service: "web-development" };
  const add = () => createAfterwardsSession({ ...terms, minutes: 30, priceCents: 5000 });
  await deleteSession({ actor, sessionId: await add() });
  expect(await news()).toEqual([]);

  const sessionId = await add();
  await scheduleSession({ actor, sessionId, startsAt: new Date(MONDAY) });
  await deleteSession({ actor, sessionId });
  expect(await newTypes()).toEqual(["booking.made", "booking.cancelled"]);

  const missed = await book(client, FRIDAY);
  setClock(MONDAY);
  await markNoShow({ actor, sessionId: missed, returnsMinutes: true });
  expect(await newTypes()).toEqual(["booking.made"]);
});

test("Calendly's bookings are told once each, and its move is no cancellation", async () => {
  await enableCalendly();
  await buy(await makeClient(), "minutes-30");
  await news();
  const link = await calendlyLinkFor(await db.consultingSession.findFirstOrThrow());
  const token = new URL(link!).searchParams.get("utm_content");
  async function sendTwice(kind: "created" | "canceled", invitee: TestInvitee) {
    const body = calendlyEvent(kind, { ...invitee, token });
    for (const copy of [body, body])
      await receiveCalendlyEvent(Buffer.from(copy), signCalendly(copy));
  }
  await sendTwice("created", { id: "a", startsAt: FRIDAY });
  await sendTwice("canceled", { id: "a", startsAt: FRIDAY, rescheduled: true });
  await sendTwice("created", { id: "b", startsAt: MONDAY, replaces: "a" });
  await sendTwice("canceled", { id: "b", startsAt: MONDAY });
  expect(await newTypes()).toEqual(["booking.made", "booking.moved", "booking.cancelled"]);
});

test("an intro call is a booking once it is confirmed, and a deleted lead's is cancelled nameless", async () => {
  await makeAdmin();
  await configure("introCalls", { enabled: true });
  const request = callRequestSchema.parse({ ...INQUIRY, topic: "A shop", startsAt: FRIDAY });
  await requestIntroCall(VISITOR, { ...request, timeZone: "UTC" });
  expect(await news()).toEqual([]);

  const token = introCallToken((await db.introCall.findFirstOrThrow()).id);
  const { id: callId, leadId } = await confirmIntroCall(token);
  await moveByLink(token, { startsAt: new Date(MONDAY) });
  const data = { kind: "introCall", callId, leadId };
  expect(await news()).toMatchObject([
    { type: "lead.received", data: { leadId } },
    { type: "booking.made", data: { ...data, leadName: "Test Visitor", startsAt: FRIDAY } },
    { type: "booking.moved", data: { ...data, startsAt: MONDAY, previousStartsAt: FRIDAY } },
  ]);

  await deleteLeadWithCalls({ actor: SYSTEM, id: leadId! });
  await queueNewEvents();
  expect(await db.webhookDelivery.findMany()).toMatchObject([
    { payload: { type: "booking.cancelled", data: { ...data, leadName: null } } },
  ]);
});

test("an invoice is told as issued, and as paid only once it is paid in full", async () => {
  const client = await makeClient();
  await issueInvoice(client, { intent: "draft" });
  const invoiceId = await issueInvoice(client, { dueOn: "2027-03-20" });
  await transfer(invoiceId, 40_000);
  const data = {
    ...{ invoiceId, number: "INV-00001", clientId: client.id, currency: "USD" },
    ...{ totalCents: 100_000, dueOn: "2027-03-20" },
    url: `https://agency.example/admin/payments/${invoiceId}`,
  };
  expect(await news()).toMatchObject([{ type: "invoice.issued", data }]);
  await transfer(invoiceId);
  expect(await news()).toMatchObject([
    { type: "invoice.paid", data: { ...data, paidCents: 100_000, outstandingCents: 0 } },
  ]);

  await transfer(await issueInvoice(client), 100);
  await transact((tx) => withdrawOrders(tx, SYSTEM, { clientId: client.id }));
  expect(await newTypes()).toEqual(["invoice.issued"]);
});

test("a quote and its draft are not told, and its deposit's invoice is", async () => {
  const lead = await inquire();
  await news();
  const id = await accept(await sentQuote({ lead }, [fee(100_000)], { depositPercent: 30 }));
  const invoiceId = await draftBillOf(id);
  expect(await news()).toEqual([]);

  await transact((tx) => issueDraft(tx, SYSTEM, invoiceId));
  await transfer(invoiceId);
  expect(await news()).toMatchObject([
    { type: "invoice.issued", data: { invoiceId, totalCents: 30_000 } },
    { type: "invoice.paid", data: { invoiceId, paidCents: 30_000 } },
  ]);
});

test("closing a client cancels its leads' calls, and takes their mail and messages", async () => {
  await makeAdmin();
  await configure("introCalls", { enabled: true });
  const request = callRequestSchema.parse({ ...INQUIRY, topic: "A shop", startsAt: FRIDAY });
  await requestIntroCall(VISITOR, { ...request, timeZone: "UTC" });
  const { leadId } = await confirmIntroCall(
    introCallToken((await db.introCall.findFirstOrThrow()).id),
  );
  const at = now();
  await db.incomingMail.create({ data: { status: "lead", leadId, createdAt: at, sortedAt: at } });
  const id = await accept(await sentQuote({ lead: leadId }, [fee(100)]));
  expect(await newTypes()).toEqual(["lead.received", "booking.made"]);

  const { clientId } = await db.order.findUniqueOrThrow({ where: { id } });
  expect(await deletionEffects(SYSTEM, clientId)).toMatchObject({ quoteCount: 1, leadCount: 1 });
  await deleteUser({ actor: SYSTEM, userId: clientId });
  await queueNewEvents();
  expect(await db.webhookDelivery.findMany()).toMatchObject([
    { payload: { type: "booking.cancelled", data: { leadId, leadName: null } } },
  ]);
  expect([await db.introCall.count(), await db.incomingMail.count()]).toEqual([0, 0]);
  const mails = JSON.stringify(await db.mail.findMany());
  expect(mails).not.toMatch(/Test Visitor|visitor@example.com/);
});

test("the shop's invoices, card purchases and renewals are told too", async () => {
  const client = await makeClient();
  await orderByInvoice(client, "hours-2");
  expect(await newTypes()).toEqual(["invoice.issued"]);
  await buy(client, "hours-1", { stripe });
  const { id: paymentId } = await db.payment.findFirstOrThrow();
  expect(await news()).toMatchObject([
    { type: "invoice.paid", data: { invoiceId: null, paymentId } },
  ]);

  await payAndGoTo(await makeRetainer(await makeClient()), "2027-04-08");
  await goTo("2027-04-08");
  // Nor is the balance low as one month's hours give way to the next.
  expect(await newTypes()).toEqual(["invoice.issued", "invoice.paid", "invoice.issued"]);
});

test("nothing of test mode is told", async () => {
  const admin = await makeAdmin();
  await configure("billing", { offerInvoice: true });
  await buy(admin, "hours-1", { testMode: true, method: "invoice" });
  await buy(admin, "minutes-30", { testMode: true, stripe });
  const { id: sessionId } = await db.consultingSession.findFirstOrThrow();
  await scheduleSession({ actor: SYSTEM, sessionId, startsAt: new Date(FRIDAY) });
  await cancelBooking({ actor: SYSTEM, sessionId });
  await spendMinutes(admin, 80, { isTest: true });
  await issueInvoice(admin, { isTest: true, dueOn: "2027-03-09" });
  setClock(MONDAY);
  await noteOverdueInvoices();
  expect(await news()).toEqual([]);
});

test("an invoice is overdue once, from the day after its date, with reminders off", async () => {
  await configure("invoices", { reminderDays: [] });
  const client = await makeClient();
  const invoiceId = await issueInvoice(client, { dueOn: "2027-03-10" });
  await transfer(await issueInvoice(client, { dueOn: "2027-03-10" }));
  await news();
  setClock("2027-03-11T04:59:00Z");
  await noteOverdueInvoices();
  expect(await news()).toEqual([]);
  for (const instant of ["2027-03-11T05:00:00Z", "2027-06-01T12:00:00Z"]) {
    setClock(instant);
    await noteOverdueInvoices();
  }
  expect(await news()).toMatchObject([
    { type: "invoice.overdue", data: { invoiceId, outstandingCents: 100_000 } },
  ]);
});

test("a low balance is told once, also where the client gets no mail", async () => {
  await configure("sessions", { lowBalanceMinutes: 0 });
  const client = await clientWithAnHour();
  await news();
  await spendMinutes(client, 15);
  await spendMinutes(client, 45);
  const data = { clientId: client.id, service: "web-development", minutesLeft: 45 };
  expect(await news()).toMatchObject([{ type: "balance.low", data }]);

  await configure("sessions", { lowBalanceMinutes: 120 });
  const retained = await makeClient();
  await makeRetainer(retained);
  await news();
  await work(await makeAdmin(), retained, { minutes: 500 });
  expect(await news()).toMatchObject([
    { type: "balance.low", data: { minutesLeft: 100, markMinutes: 120 } },
  ]);
  expect(await mailsAbout("running low")).toEqual([]);
});

test("a ticket's answers say who wrote, and neither notes nor any text go out", async () => {
  const client = await makeClient();
  const actor = asStaff(await makeAdmin());
  const ticketId = await makeTicket(client);
  await addNote({ actor, ticketId, note: "Private words" });
  await replyAsStaff({ actor, ticketId, message: "Private words" });
  await replyAsClient({ actor: asPerson(client), ticketId, message: "Private words" });
  expect(await news()).toMatchObject([
    { type: "ticket.opened", data: { ticketId, subject: "Checkout is slow", by: "client" } },
    { type: "ticket.answered", data: { ticketId, by: "staff" } },
    { type: "ticket.answered", data: { ticketId, by: "client" } },
  ]);
  expect(JSON.stringify(await db.webhookDelivery.findMany())).not.toMatch(/Private|ten seconds/);
});

test("mail is told once it is filed, and an answer's side does not depend on the order of ids", async () => {
  const [client, admin] = [await makeClient(), await makeAdmin()];
  const actor = asStaff(admin);
  const { ticketId } = (await arrive({ from: client.email, subject: "Slow", text: "Help" }))!;
  const inReplyTo = `<ticket-${ticketId}-client@agency.example>`;
  const answers = [
    await arrive({ from: admin.email, inReplyTo, text: "On it" }),
    await arrive({ from: "sam@example.org", inReplyTo, text: "Me too" }),
  ];
  const inquiry = await arrive({ from: "kim@example.org", subject: "Hello", text: "Hi" });
  expect(await news()).toMatchObject([{ type: "ticket.opened", data: { ticketId, by: "client" } }]);

  for (const answer of answers) await addMailToTicket({ actor, mailId: answer!.id });
  const leadId = await makeLeadOfMail({ actor, mailId: inquiry!.id });
  // As after a clock that was ahead has been put right.
  await db.$executeRaw`UPDATE "TicketMessage" SET "id" = 'f' || "id" WHERE "isStaffReply"`;
  expect(await news()).toMatchObject([
    { type: "ticket.answered", data: { ticketId, by: "staff" } },
    { type: "ticket.answered", data: { ticketId, by: "client" } },
    { type: "lead.received", data: { leadId, email: "kim@example.org" } },
  ]);
});

test("an endpoint gets only its own types, and nothing from before it was on", async () => {
  const client = await makeClient();
  await turnEndpointOff(SYSTEM, endpointId);
  await inquire();
  await issueInvoice(client, { dueOn: "2027-03-09" });
  setClock(MONDAY);
  await turnEndpointOn(SYSTEM, endpointId);
  await noteOverdueInvoices();
  expect(await news()).toEqual([]);

  await makeTicket(client);
  const { url } = await db.webhookEndpoint.findFirstOrThrow();
  const laterId = await connect(`${url}/later`, { types: ["ticket.opened"] });
  await inquire();
  for (let count = 0; count < 30; count += 1) await makeTicket(client);
  expect(await news()).toHaveLength(62);
  expect(await db.webhookDelivery.count({ where: { endpointId: laterId } })).toBe(30);
});

test("erasing a lead, a ticket, a person or a client takes their messages", async () => {
  const stored = async () => JSON.stringify(await db.webhookDelivery.findMany());
  const leadId = await inquire({ lastName: "Leadname" });
  const founder = await makeClient({ lastName: "Foundername" });
  await inquire({ lastName: "Foundername", email: founder.email });
  const colleague = await makeColleague(founder, "manager", { lastName: "Colleaguename" });
  await issueInvoice(founder);
  const ticketId = await makeTicket(await makeClient(), { subject: "Subjectwords" });
  await issueInvoice(await makeClient({ lastName: "Bystander" }));
  await news();
  expect(await stored()).toMatch(/Leadname.*Foundername.*Subjectwords/);

  await deleteLead({ actor: SYSTEM, id: leadId });
  await deleteTicket({ actor: SYSTEM, ticketId });
  await deleteUser({ actor: SYSTEM, userId: founder.id });
  expect(await stored()).not.toMatch(/Leadname|Foundername|Subjectwords/);

  await db.client.update({ where: { id: founder.clientId }, data: { name: "Companyname" } });
  await issueInvoice(founder);
  await queueNewEvents();
  expect(await stored()).toContain("Companyname");
  await deleteUser({ actor: SYSTEM, userId: colleague.id });
  await queueNewEvents();
  expect(await stored()).not.toMatch(/Companyname|Colleaguename/);
  expect(await stored()).toContain("Bystander");
});

test("a restore drops what was waiting, and does not tell again what it catches up on", async () => {
  setClock(null);
  const client = await makeClient();
  await issueInvoice(client);
  await db.order.updateMany({ data: { dueOn: "2020-01-01" } });
  await clientWithAnHour();
  await db.lot.updateMany({ data: { expiresAt: new Date("2020-01-01") } });
  await news();
  await inquire();
  const orderId = await order(client, "hours-2");
  const restore = await backUp();
  const page = await checkout(orderId);
  await stripe.pay(page);
  await fulfilCheckout(page);
  await restore();

  await recoverPaymentsAfterRestore();
  await noteOverdueInvoices();
  await expireDueLots();
  expect(await db.order.findUnique({ where: { id: orderId } })).toMatchObject({ status: "paid" });
  expect(await news()).toEqual([]);
  expect(await db.webhookDelivery.groupBy({ by: ["status"] })).toEqual([{ status: "dropped" }]);
  await buy(client, "hours-1", { stripe });
  expect(await newTypes()).toEqual(["invoice.paid"]);
});
