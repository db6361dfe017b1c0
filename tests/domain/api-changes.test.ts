import fc from "fast-check";
import { expect, test } from "vitest";
import { type ApiKey, asPerson, asStaff, SYSTEM as actor } from "~/domain/access/principal";
import { type ApiRecord, listRecords, listRemoved, readRecord } from "~/domain/api/read.server";
import type { Resource } from "~/domain/api/resource";
import { clients } from "~/domain/api/resources/clients.server";
import { invoices } from "~/domain/api/resources/invoices.server";
import { leads } from "~/domain/api/resources/leads.server";
import { payments } from "~/domain/api/resources/payments.server";
import { tickets } from "~/domain/api/resources/tickets.server";
import { time } from "~/domain/api/resources/time.server";
import { DomainError } from "~/domain/basics/errors";
import { LISTED_CLIENTS } from "~/domain/clients/list.server";
import { setTerms } from "~/domain/clients/settings.server";
import { deleteLead } from "~/domain/leads/inbox.server";
import { expireDueLots } from "~/domain/ledger/expiry.server";
import { deleteDraft } from "~/domain/orders/drafts.server";
import { issueCreditNote } from "~/domain/payments/credit-note.server";
import { undoPayment } from "~/domain/payments/record-payment.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { LEADS_CLIENT } from "~/domain/quotes/quote";
import { invoiceUnbilledWork } from "~/domain/receivables/invoice-work.server";
import { issueDraft } from "~/domain/receivables/issue.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { businessDate } from "~/domain/settings/books.server";
import { deleteTicket } from "~/domain/tickets/manage.server";
import { replyAsClient } from "~/domain/tickets/write.server";
import { WORK } from "~/domain/work/accounted.server";
import { createProject } from "~/domain/work/projects.server";
import { setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { fee, invoice, transfer } from "../support/invoices";
import { mergeInto } from "../support/merging";
import { draftQuote, makeLead, sentQuote } from "../support/quotes";
import { type Model, NoTarget, STEPS } from "../support/random-steps";
import { upgradedFrom } from "../support/releases";
import { elapse } from "../support/sessions";
import { makeTicket } from "../support/tickets";
import { work } from "../support/work";

const owner: ApiKey = { kind: "api-key", id: "key", label: "A key", role: "owner" };
const limit = 1000;

/** A copy of one list, kept in step as the manual says. */
function mirror(resource: Resource, key = owner) {
  const copy = new Map<string, ApiRecord>();
  const since = { changed: new Date(0), removed: new Date(0) };

  return async function expectInStep(step: string) {
    const removed = await listRemoved(key, resource, { limit, changedSince: since.removed });
    for (const { id, changedAt } of removed.data) {
      copy.delete(id);
      since.removed = new Date(changedAt);
    }
    const changed = await listRecords(key, resource, { limit, changedSince: since.changed });
    for (const record of changed.data) {
      // The last record comes again in any case, which must not hide a change that was missed.
      if (copy.get(record.id)?.changedAt !== record.changedAt) copy.set(record.id, record);
      since.changed = new Date(record.changedAt);
    }
    const { data } = await listRecords(key, resource, { limit });
    expect(copy, `${resource.name} after ${step}`).toEqual(
      new Map(data.map((row) => [row.id, row])),
    );
  };
}

function mirrorAll() {
  const mirrors = [clients, time, invoices, payments, tickets, leads].map((each) => mirror(each));
  mirrors.push(mirror(clients, { ...owner, role: "consultant" }));
  return async function after<Result>(step: string, change: Promise<Result>) {
    const result = await change;
    for (const expectInStep of mirrors) await expectInStep(step);
    return result;
  };
}

async function expectListedAsOnPages() {
  const count = async (resource: Resource) =>
    (await listRecords(owner, resource, { limit })).data.length;
  expect(await count(clients)).toBe(await db.client.count({ where: LISTED_CLIENTS }));
  expect(await count(time)).toBe(await db.consultingSession.count({ where: WORK }));
}

test("a copy misses nothing of what happens to hours and work", async () => {
  await freshDatabase();
  setClock("2027-03-12T15:00:00Z");
  const [client, staff] = [await makeClient(), await makeAdmin()];
  const model: Model = { givenMinutes: 0, stopwatches: new Map() };
  const names = Object.keys(STEPS) as (keyof typeof STEPS)[];
  const step = fc.record({
    name: fc.constantFrom(...names, "buy", "book", "start", "work"),
    size: fc.integer({ min: 1, max: 60 }),
    choice: fc.nat(99),
  });
  const after = mirrorAll();
  for (const { name, ...turn } of fc.sample(step, {
    seed: 20270312,
    numRuns: 40,
    unbiased: true,
  })) {
    try {
      await STEPS[name]({ ...turn, model, staff, client });
    } catch (error) {
      if (!(error instanceof DomainError || error instanceof NoTarget)) throw error;
    }
    await after(name, expireDueLots());
  }
  await expectListedAsOnPages();
});

test("a copy misses nothing of what happens to invoices, tickets and people", async () => {
  await freshDatabase();
  const [client, other, staff] = [await makeClient(), await makeClient(), await makeAdmin()];
  const { clientId } = client;
  const after = mirrorAll();
  const draft = () => db.order.findFirstOrThrow({ where: { status: "draft" } });
  const billWork = () =>
    invoiceUnbilledWork({
      actor,
      through: businessDate(),
      groupBy: "project",
      hasTimesheet: false,
    });

  const projectId = await createProject({
    actor,
    client: clientId,
    name: "Shop",
    budgetMinutes: null,
  });
  await after("old work", work(staff, client, { date: "2020-01-06", projectId }));
  await after("a project's name", db.project.updateMany({ data: { name: "Store" } }));
  await after("people's names", db.user.updateMany({ data: { lastName: "Renamed" } }));
  await after("terms", setTerms({ actor, clientId, termsDays: 30 }));
  await after("a draft", billWork());
  await after("deleting it", deleteDraft({ actor, orderId: (await draft()).id }));
  await after("another draft", billWork());
  const { id: orderId } = await draft();
  await after(
    "issuing",
    transact((tx) => issueDraft(tx, actor, orderId)),
  );
  const mistake = await after("a payment", transfer(orderId, 1000));
  await after("undoing it", undoPayment({ actor, orderId, paymentId: mistake }));
  const paymentId = await after("the whole", transfer(orderId));
  await after("a refund", refundPayment({ actor, paymentId, amountCents: 500 }));

  const terms = { client: clientId, service: "web-development", minutes: 60, priceCents: 15_000 };
  const call = { actor, sessionId: await createAfterwardsSession({ actor, ...terms }) };
  await startTimer(call);
  elapse(30);
  await after("a call billed afterwards", stopTimer(call));
  const bill = await db.order.findFirstOrThrow({ where: { origin: "session" } });
  await after("crediting it", issueCreditNote({ actor, orderId: bill.id }));

  const ticketId = await after("a ticket", makeTicket(client));
  await after("a reply", replyAsClient({ actor: asPerson(client), ticketId, message: "Also" }));
  await after("a colleague", makeColleague(client, "member"));
  await after("a member of staff's own invoice", invoice(staff, [fee(100)], { intent: "draft" }));
  await after("deleting that", deleteDraft({ actor, orderId: (await draft()).id }));
  await after("a merge", mergeInto(clientId, other.clientId));
  await after("deleting the ticket", deleteTicket({ actor, ticketId }));
  const leaver = await after("a new client", makeClient());
  await after("erasing it", deleteUser({ actor: asStaff(staff), userId: leaver.id }));
  await expectListedAsOnPages();
});

test("what has not changed is left out, even after the clock has been ahead", async () => {
  await freshDatabase();
  const [first, second] = [await makeClient(), await makeClient()];
  await makeClient();
  const ahead = new Date("2099-01-01");
  await db.recordChange.updateMany({
    where: { recordId: first.id },
    data: { stamp: ahead.getTime() * 1000 },
  });
  await setTerms({ actor, clientId: second.id, termsDays: 14 });

  const { data } = await listRecords(owner, clients, { changedSince: ahead });
  expect(data.map(({ id }) => id)).toEqual([first.id, second.id]);
});

test("an upgraded site lists all that it had", async () => {
  await upgradedFrom("1.2.0");
  await expectListedAsOnPages();
  const counts = [db.payment.count(), db.ticket.count(), db.lead.count()];
  for (const [index, resource] of [payments, tickets, leads].entries()) {
    const { data } = await listRecords(owner, resource, { limit });
    expect(data.length).toBeGreaterThan(0);
    expect(data).toHaveLength(await counts[index]!);
  }
  const { data } = await listRecords(owner, invoices, { limit });
  const issued = await db.billingDocument.findMany({ where: { kind: "invoice" } });
  expect(data.map(({ id }) => id)).toEqual(
    expect.arrayContaining(issued.map((row) => row.orderId)),
  );
});

test("neither a quote nor the client that holds leads' quotes is ever told", async () => {
  await freshDatabase();
  const lead = await makeLead();
  const quoteId = await sentQuote({ lead }, [fee(100)]);
  await draftQuote({ client: (await makeClient()).id }, [fee(100)]);
  await expect(readRecord(owner, invoices, quoteId)).rejects.toThrow("not found");
  await expect(readRecord(owner, clients, LEADS_CLIENT)).rejects.toThrow("not found");
  expect((await listRecords(owner, clients, { limit })).data).toHaveLength(1);
  expect((await listRecords(owner, invoices, { limit })).data).toEqual([]);

  await deleteLead({ actor, id: lead });
  expect((await listRemoved(owner, clients, { limit })).data).toEqual([]);
  expect((await listRemoved(owner, invoices, { limit })).data).toEqual([]);
});
