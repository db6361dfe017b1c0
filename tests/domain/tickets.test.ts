import fs from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { deliverDueMail } from "~/domain/system/mail.server";
import { openAttachment, removeOrphanFiles } from "~/domain/tickets/attachments.server";
import { listTickets } from "~/domain/tickets/lists.server";
import {
  deleteTicket,
  updateTicketAsClient,
  updateTicketAsStaff,
} from "~/domain/tickets/manage.server";
import { newTicketSchema } from "~/domain/tickets/schemas";
import { ticketCategories } from "~/domain/tickets/services.server";
import { clientThread, staffView } from "~/domain/tickets/thread.server";
import { ticketReference } from "~/domain/tickets/ticket";
import { addNote, replyAsClient, replyAsStaff } from "~/domain/tickets/write.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { attachmentsFolder } from "~/platform/paths.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { upload } from "../../sandbox/samples/upload";
import { startMailbox } from "../../sandbox/stand-ins/smtp";
import { freshDatabase } from "../support/domain";
import { makeTicket } from "../support/tickets";

const storedFiles = (): string[] => fs.readdirSync(attachmentsFolder());
const as = (user: User, ticketId: string) => ({
  actor: user.staffRole ? asStaff(user) : asPerson(user),
  ticketId,
});
const stateOf = (id: string) =>
  db.ticket.findUnique({ where: { id }, select: { status: true, awaitsStaff: true } });

test("the categories hold 6, 9, 5 and 4 services, and a service must match its category", () => {
  expect(ticketCategories().map(({ label, services }) => [label, services.length])).toEqual([
    ["Web Development", 6],
    ["AI & Analytics", 9],
    ["Design Services", 5],
    ["Support & Other", 4],
  ]);
  const typed = { service: "custom-crm", subject: " Help ", description: "Please" };
  expect(newTicketSchema.parse({ ...typed, category: "web-development" })).toMatchObject({
    subject: "Help",
    priority: "medium",
  });
  const mismatch = newTicketSchema.safeParse({ ...typed, category: "ai-analytics" });
  expect(mismatch.error?.issues[0]?.message).toContain("belongs to Web Development");
});

test("a ticket waits for staff until they answer, and a client's reply reopens it", async () => {
  await freshDatabase();
  const [client, admin] = [await makeClient(), await makeAdmin()];
  const id = await makeTicket(client);
  const handling = { ...as(admin, id), priority: "high", assigneeId: admin.id } as const;
  expect(await stateOf(id)).toEqual({ status: "open", awaitsStaff: true });

  await updateTicketAsStaff({ ...handling, status: "in_progress" });
  await replyAsStaff({ ...as(admin, id), message: "Looking." });
  expect(await stateOf(id)).toEqual({ status: "in_progress", awaitsStaff: false });
  await replyAsClient({ ...as(client, id), message: "Thanks." });
  expect(await stateOf(id)).toEqual({ status: "in_progress", awaitsStaff: true });

  for (const status of ["resolved", "closed"] as const) {
    await updateTicketAsStaff({ ...handling, status });
    expect(await stateOf(id)).toEqual({ status, awaitsStaff: false });
    await replyAsClient({ ...as(client, id), message: "It is back." });
    expect(await stateOf(id)).toEqual({ status: "open", awaitsStaff: true });
  }

  await updateTicketAsClient({ ...as(client, id), status: "closed", priority: "low" });
  await updateTicketAsClient({ ...as(client, id), status: "open", priority: "low" });
  expect(await staffView(SYSTEM, id)).toMatchObject({ awaitsStaff: true, assigneeId: admin.id });
  await expect(
    updateTicketAsStaff({ ...handling, status: "open", assigneeId: client.id }),
  ).rejects.toThrow("Choose somebody from the list");
});

test("each side's mail forms one thread, and typed text stays text", async () => {
  const mailbox = await startMailbox();
  onTestFinished(() => mailbox.close());
  await freshDatabase({ SMTP_URL: mailbox.url });
  const [client, admin] = [await makeClient(), await makeAdmin()];
  const id = await makeTicket(client, { subject: "Zoë <b>", description: "<script>x</script>" });
  const handling = { status: "open", priority: "low", assigneeId: admin.id } as const;
  await updateTicketAsStaff({ ...as(admin, id), ...handling });
  await replyAsStaff({ ...as(admin, id), message: "Fixed." });
  await replyAsClient({ ...as(client, id), message: "Not yet." });
  await deliverDueMail();

  const mailTo = (address: string) =>
    mailbox.received.filter(({ recipients }) => recipients.includes(address));
  for (const address of [client.email, "hello@example.com"]) {
    const [first, reply] = mailTo(address);
    expect(first?.subject).toBe(`[Ticket ${ticketReference(id)}] Zoë <b>`);
    expect(first?.html).not.toContain("<script>");
    expect(reply).toMatchObject({
      subject: `Re: ${first?.subject}`,
      inReplyTo: first?.messageId,
      references: first?.messageId,
    });
  }
  expect(mailTo(admin.email).map(({ text }) => text)).toEqual([
    expect.stringContaining("Not yet."),
  ]);
  expect(new Set(mailbox.received.map(({ messageId }) => messageId)).size).toBe(5);
});

test("nothing typed is mailed to an unverified address", async () => {
  await freshDatabase();
  const client = await makeClient({ emailVerifiedAt: null });
  await makeTicket(client, { subject: "Cheap watches", description: "Cheap watches" });
  const receipt = await db.mail.findFirstOrThrow({ where: { recipient: client.email } });
  expect(JSON.stringify(receipt)).not.toContain("watches");
});

test("a form sent twice makes one ticket, one message and one copy of each file", async () => {
  await freshDatabase();
  const client = await makeClient();
  const files = () => [upload("log.txt", "slow")];
  const once = (submissionKey: string) => ({ ...asPerson(client), submissionKey });

  const open = () => makeTicket(client, { actor: once("open"), files: files() });
  const [id, repeatId] = await Promise.all([open(), open()]);
  const reply = { ...as(client, id), actor: once("reply"), message: "Again" };
  const send = () => replyAsClient({ ...reply, files: files() });
  await Promise.all([send(), send()]);

  expect(repeatId).toBe(id);
  expect(await db.ticketMessage.count()).toBe(1);
  expect(storedFiles()).toHaveLength(2);
});

test("a file's name is made plain, its type is read from its bytes, and an empty one is named", async () => {
  await freshDatabase();
  const client = await makeClient();
  const png = Buffer.from("89504e470d0a1a0a", "hex");
  const files = [upload("..\\../a\u202eb.svg", "<svg/>", "image/png"), upload("shot", png)];
  const { opening } = await clientThread(asPerson(client), await makeTicket(client, { files }));
  expect(opening.files).toMatchObject([
    { fileName: "ab.svg", contentType: "application/octet-stream" },
    { fileName: "shot", contentType: "image/png" },
  ]);
  const { content } = await openAttachment(asPerson(client), opening.files[1]!.id);
  expect(await buffer(content)).toEqual(png);

  const withEmpty = makeTicket(client, { files: [upload("shot", png), upload("blank.txt", "")] });
  await expect(withEmpty).rejects.toThrow("blank.txt is empty");
  expect(storedFiles()).toHaveLength(2);
});

test("deleting a ticket removes its messages, notes and files, and no others", async () => {
  await freshDatabase();
  const [client, admin] = [await makeClient(), await makeAdmin()];
  const files = () => [upload("log.txt", "slow")];
  await makeTicket(client, { files: files() });
  const kept = storedFiles();
  const id = await makeTicket(client, { files: files() });
  await replyAsStaff({ ...as(admin, id), message: "See this.", files: files() });
  await addNote({ ...as(admin, id), note: "Odd." });

  // Sent twice, as after a lost answer.
  const deletion = { actor: { ...asStaff(admin), submissionKey: "form" }, ticketId: id };
  await deleteTicket(deletion);
  await deleteTicket(deletion);
  expect([await db.ticketMessage.count(), await db.ticketNote.count()]).toEqual([0, 0]);
  expect(storedFiles()).toEqual(kept);
  expect(await db.auditEvent.count({ where: { action: "ticket.deleted" } })).toBe(1);
});

test("the sweep removes a deleted user's files, but not new ones or another database's", async () => {
  await freshDatabase();
  setClock(fromNow(-DAY_MS));
  const [stays, leaves] = [await makeClient(), await makeClient()];
  setClock(null);
  await makeTicket(stays, { files: [upload("a.txt", "a")] });
  const foreign = path.join(attachmentsFolder(), "from-another-database");
  fs.writeFileSync(foreign, "old");
  fs.utimesSync(foreign, fromNow(-2 * DAY_MS), fromNow(-2 * DAY_MS));
  const kept = storedFiles();
  await makeTicket(leaves, { files: [upload("b.txt", "b")] });
  await db.user.delete({ where: { id: leaves.id } });

  await removeOrphanFiles();
  expect(storedFiles()).toHaveLength(3);
  setClock(fromNow(DAY_MS));
  await removeOrphanFiles();
  expect(storedFiles()).toEqual(kept);
});

test("staff find tickets by subject, customer, number and filters", async () => {
  await freshDatabase();
  const [client, other] = [await makeClient({ firstName: "Zoë" }), await makeClient()];
  const sale = await makeTicket(client, { subject: "50% off banner", priority: "urgent" });
  const slow = await makeTicket(other, { subject: "500 errors" });
  await updateTicketAsClient({ ...as(other, slow), status: "resolved", priority: "low" });

  const find = async (search: string, filters = {}) =>
    (await listTickets(SYSTEM, { search, page: 1, ...filters })).rows.map(({ id }) => id);
  expect(await find("")).toEqual([slow, sale]);
  const number = ticketReference(sale);
  const numbers = [
    number,
    number.slice(1),
    number.slice(1).toLowerCase(),
    `Re: [Ticket ${number}]`,
  ];
  for (const search of ["50%", "ZOË banner", client.email, ...numbers]) {
    expect(await find(search), search).toEqual([sale]);
  }
  expect(await find("", { awaitsStaff: true })).toEqual([sale]);
  expect(await find("", { priority: "urgent" })).toEqual([sale]);
  expect(await find("", { status: "resolved" })).toEqual([slow]);

  const facade = await makeTicket(other, { subject: "Facade photos" });
  expect(await find("facade")).toEqual([facade]);

  const namesakes = Array.from({ length: 100 }, (_, index) => ({
    ...other,
    id: `0-${index}`,
    email: `${index}@example.com`,
  }));
  await db.user.createMany({ data: namesakes });
  expect(await find("test errors")).toEqual([slow]);
});

test("a long conversation opens on its latest replies, in reading order", async () => {
  await freshDatabase();
  const client = await makeClient();
  const id = await makeTicket(client);
  const numbers = Array.from({ length: 27 }, (_, index) => String(index + 1));
  for (const message of numbers) await replyAsClient({ ...as(client, id), message });

  const texts = async (page: number) =>
    (await clientThread(asPerson(client), id, page)).replies.rows.map(({ text }) => text);
  expect(await texts(1)).toEqual(numbers.slice(2));
  expect(await texts(2)).toEqual(["1", "2"]);
});
