import { expect, test } from "vitest";
import { actorFor } from "~/domain/access/principal";
import { listClientTickets } from "~/domain/tickets/lists.server";
import { updateTicketAsClient, updateTicketAsStaff } from "~/domain/tickets/manage.server";
import { clientThread, staffView } from "~/domain/tickets/thread.server";
import { markRead, unreadRepliesOf } from "~/domain/tickets/unread.server";
import { addNote, replyAsStaff } from "~/domain/tickets/write.server";
import { fromNow, MINUTE_MS, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { makeTicket } from "../support/tickets";

test("a reply by staff is new until its client opens the ticket", async () => {
  await freshDatabase();
  const [client, other, admin] = [await makeClient(), await makeClient(), await makeAdmin()];
  const ticketId = await makeTicket(client);
  const staff = { actor: actorFor(admin), ticketId };
  const unreadCount = async (userId: string) => (await unreadRepliesOf(userId)).ticketCount;

  await addNote({ ...staff, note: "Not for the client" });
  expect(await unreadCount(client.id)).toBe(0);

  const shownEarlier = await db.ticket.findFirstOrThrow();
  setClock(fromNow(MINUTE_MS));
  await replyAsStaff({ ...staff, message: "Mended." });
  await updateTicketAsStaff({ ...staff, status: "closed", priority: "low", assigneeId: null });
  await staffView(ticketId);
  await markRead(shownEarlier);
  expect((await unreadRepliesOf(client.id)).latest).toEqual([
    { id: ticketId, subject: "Checkout is slow" },
  ]);
  expect((await listClientTickets(client.id, 1)).rows).toMatchObject([{ hasUnreadReply: true }]);
  expect(await unreadCount(other.id)).toBe(0);

  await clientThread(client.id, ticketId);
  expect(await unreadCount(client.id)).toBe(0);
});

test("the dashboard names three answered tickets and counts them all", async () => {
  await freshDatabase();
  const [client, admin] = [await makeClient(), await makeAdmin()];
  for (const subject of ["A", "B", "C", "D"]) {
    setClock(fromNow(MINUTE_MS));
    const ticketId = await makeTicket(client, { subject });
    await replyAsStaff({ actor: actorFor(admin), ticketId, message: "Answered." });
  }
  expect(await unreadRepliesOf(client.id)).toMatchObject({
    latest: [{ subject: "D" }, { subject: "C" }, { subject: "B" }],
    ticketCount: 4,
  });
});

test("the client is mailed once when staff resolve or close a ticket, and for nothing else", async () => {
  await freshDatabase();
  const [client, admin] = [await makeClient(), await makeAdmin()];
  const ticket = { ticketId: await makeTicket(client), priority: "low" } as const;
  const staff = { ...ticket, actor: actorFor(admin), assigneeId: null };
  const own = { ...ticket, actor: actorFor(client), userId: client.id };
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
