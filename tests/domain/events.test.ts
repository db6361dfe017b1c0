import { expect, onTestFinished, test } from "vitest";
import { asPerson, asStaff, VISITOR } from "~/domain/access/principal";
import { hearsOf } from "~/domain/events/audience";
import { recordEvent } from "~/domain/events/record.server";
import { receiveInquiry } from "~/domain/leads/receive.server";
import { inquirySchema } from "~/domain/leads/schemas";
import { readFact } from "~/domain/settings/facts.server";
import { loadSettings, settings } from "~/domain/settings/store.server";
import { forgetOldEvents } from "~/domain/system/retention.server";
import { replyAsClient } from "~/domain/tickets/write.server";
import { onChange } from "~/platform/changes.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db, transact, type Tx } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { freshDatabase, freshShop } from "../support/domain";
import { receiveAll, sell } from "../support/payments";
import { makeTicket } from "../support/tickets";

async function eventsOf(change: () => Promise<unknown>) {
  await db.event.deleteMany();
  await change();
  return db.event.findMany({ select: { type: true, clientId: true, subjectId: true } });
}

test("purchases, tickets and leads record typed events", async () => {
  await freshDatabase();
  const client = await makeClient();
  const { clientId } = client;

  const bought = await eventsOf(() => buy(client, "hours-1"));
  expect(bought.map(({ type }) => type)).toEqual([
    "order.placed",
    "order.invoiced",
    "ledger.purchase",
    "order.paid",
  ]);

  const opened = await eventsOf(() => makeTicket(client));
  const { id: ticketId } = await db.ticket.findFirstOrThrow();
  expect(opened).toEqual([{ type: "ticket.created", clientId, subjectId: ticketId }]);
  expect(
    await eventsOf(() => replyAsClient({ actor: asPerson(client), ticketId, message: "More" })),
  ).toEqual([{ type: "ticket.replied", clientId, subjectId: ticketId }]);

  const received = await eventsOf(() => receiveInquiry(VISITOR, inquirySchema.parse(INQUIRY)));
  expect(received).toEqual([
    { type: "lead.created", clientId: null, subjectId: (await db.lead.findFirstOrThrow()).id },
  ]);
});

test("a change that is rolled back leaves no event, and tells no page", async () => {
  await freshDatabase();
  const heard: unknown[] = [];
  onTestFinished(onChange(({ clientId }) => heard.push(clientId)));
  const record = (tx: Tx, clientId: string) => recordEvent(tx, { type: "order.paid", clientId });

  const failing = transact(async (tx) => {
    await record(tx, "undone");
    throw new Error("No");
  });
  await expect(failing).rejects.toThrow("No");
  await transact((tx) => record(tx, "kept"));

  expect(heard).toEqual(["kept"]);
  expect(await db.event.findMany()).toMatchObject([{ clientId: "kept" }]);
});

test("a webhook is noted without changing the settings, which would empty the page cache", async () => {
  const stripe = await freshShop();
  await sell("hours-1", stripe);
  const before = settings();
  await receiveAll(stripe);
  await loadSettings();

  expect(await readFact(db, "webhooks")).toEqual({ stripeAt: expect.any(String) });
  expect(settings()).toBe(before);
});

test("events are forgotten after 30 days", async () => {
  await freshDatabase();
  await makeClient();
  setClock(fromNow(29 * DAY_MS));
  const { clientId } = await makeClient();
  setClock(fromNow(2 * DAY_MS));
  await forgetOldEvents();
  expect(await db.event.findMany()).toMatchObject([{ clientId }]);
});

test("a live update reaches only those whose role may see its subject", async () => {
  await freshDatabase();
  const manager = await makeClient();
  const audience = {
    manager: asPerson(manager),
    member: asPerson(await makeColleague(manager, "member")),
    stranger: asPerson(await makeClient()),
    consultant: asStaff(await makeAdmin({ staffRole: "consultant" })),
    bookkeeper: asStaff(await makeAdmin({ staffRole: "bookkeeper" })),
  };
  const hearing = (subject: string, clientId: string | null) =>
    Object.entries(audience).flatMap(([name, actor]) =>
      hearsOf(actor, { subject, clientId }) ? name : [],
    );

  expect(hearing("order", manager.clientId)).toEqual(["manager", "bookkeeper"]);
  expect(hearing("ledger", manager.clientId)).toEqual([
    "manager",
    "member",
    "consultant",
    "bookkeeper",
  ]);
  expect(hearing("ticket", manager.clientId)).toEqual(["manager", "member", "consultant"]);
  expect(hearing("lead", null)).toEqual(["consultant"]);
});
