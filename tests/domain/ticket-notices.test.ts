import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { listClientTickets } from "~/domain/tickets/lists.server";
import { updateTicketAsClient, updateTicketAsStaff } from "~/domain/tickets/manage.server";
import { clientThread, staffView } from "~/domain/tickets/thread.server";
import { markRead, unreadRepliesOf } from "~/domain/tickets/unread.server";
import { addNote, replyAsStaff } from "~/domain/tickets/write.server";
import { fromNow, MINUTE_MS, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { makeTicket } from "../support/tickets";

test("a reply by staff is new until its client opens the ticket", async () => {
  await freshDatabase();
  const [client, other, admin] = [await makeClient(), await makeClient(), await makeAdmin()];
  const ticketId = await makeTicket(client);
  const staff = { actor: asStaff(admin), ticketId };
  const unreadCount = async (user: User) => (await unreadRepliesOf(asPerson(user))).ticketCount;

  await addNote({ ...staff, note: "Not for the client" });
  expect(await unreadCount(client)).toBe(0);

  const shownEarlier = await db.ticket.findFirstOrThrow();
  setClock(fromNow(MINUTE_MS));
  await replyAsStaff({ ...staff, message: "Mended." });
  await updateTicketAsStaff({ ...staff, status: "closed", priority: "low", assigneeId: null });
  await staffView(SYSTEM, ticketId);
  await markRead(asPerson(client), shownEarlier);
  expect((await unreadRepliesOf(asPerson(client))).latest).toEqual([
    { id: ticketId, subject: "Checkout is slow" },
  ]);
  expect((await listClientTickets(asPerson(client), 1)).rows).toMatchObject([
    { hasUnreadReply: true },
  ]);
  expect(await unreadCount(other)).toBe(0);

  await clientThread(asPerson(client), ticketId);
  expect(await unreadCount(client)).toBe(0);
});

test("the dashboard names three answered tickets and counts them all", async () => {
  await freshDatabase();
  const [client, admin] = [await makeClient(), await makeAdmin()];
  for (const subject of ["A", "B", "C", "D"]) {
    setClock(fromNow(MINUTE_MS));
    const ticketId = await makeTicket(client, { subject });
    await replyAsStaff({ actor: asStaff(admin), ticketId, message: "Answered." });
  }
  expect(await unreadRepliesOf(asPerson(client))).toMatchObject({
    latest: [{ subject: "D" }, { subject: "C" }, { subject: "B" }],
    ticketCount: 4,
  });
});

test("the client is mailed once when staff resolve or close a ticket, and for nothing else", async () => {
  await freshDatabase();
  const [client, admin] = [await makeClient(), await makeAdmin()];
  const ticket = { ticketId: await makeTicket(client), priority: "low" } as const;
  const staff = { ...ticket, actor: asStaff(admin), assigneeId: null };
  const own = { ...ticket, actor: asPerson(client) };
  await db.mail.deleteMany();

  await updateTicketAsClient({ ...own, status: "closed" });
  await updateTicketAsStaff({ ...staff, status: "in_progress" });
  await updateTicketAsStaff({ ...staff, status: "resolved" });
  await updateTicketAsStaff({ ...staff, status: "resolved", priority: "high" });
  await updateTicketAsStaff({ ...staff, status: "closed" });

  expect(await db.mail.findMany({ orderBy: { id: "asc" } })).toMatchObject([
    { recipient: client.email, content: { heading: "We have resolved your ticket" } },
    { recipient: client.email, content: { heading: "We have closed your ticket" } },
  ]);
});
