import fs from "node:fs";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { DomainError } from "~/domain/basics/errors";
import { deleteLead } from "~/domain/leads/inbox.server";
import { mailAboutTicket, openOriginal } from "~/domain/mail-in/lists.server";
import { forgetOldIncomingMail } from "~/domain/mail-in/retention.server";
import {
  addMailToTicket,
  discardIncomingMail,
  keepMailAsNote,
  makeLeadOfMail,
  makeTicketOfMail,
} from "~/domain/mail-in/review.server";
import { sortWaitingMail } from "~/domain/mail-in/sort.server";
import { receivePostedMail } from "~/domain/mail-in/webhook.server";
import { readOutbox } from "~/domain/mail/list.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { userDataJson } from "~/domain/privacy/my-data.server";
import { attention } from "~/domain/reports/attention.server";
import { settings } from "~/domain/settings/store.server";
import { checkData } from "~/domain/system/check-data.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { removeOrphanFiles } from "~/domain/tickets/attachments.server";
import { updateTicketAsStaff } from "~/domain/tickets/manage.server";
import { clientThread, staffView } from "~/domain/tickets/thread.server";
import { ticketReference } from "~/domain/tickets/ticket";
import { addNote, replyAsClient } from "~/domain/tickets/write.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { attachmentsFolder, uploadsFolder } from "~/platform/paths.server";
import { configure, makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { rawMail, replyTo } from "../../sandbox/samples/mail";
import { freshDatabase } from "../support/domain";
import { arrive, MAIL_IN, readHere } from "../support/mail-in";
import { freshOutbox } from "../support/outbox";
import { backUp } from "../support/restore";
import { makeTicket } from "../support/tickets";

const STRANGER = { from: "Sam Stranger <sam@elsewhere.example>", subject: "Hello", text: "Hi" };

async function ticketWithMails(env: Record<string, string> = MAIL_IN) {
  const mailbox = await freshOutbox(env);
  const [client, admin] = [await makeClient(), await makeAdmin()];
  const ticketId = await makeTicket(client);
  async function lastTo(address: string) {
    await deliverDueMail();
    return mailbox.received.findLast(({ recipients }) => recipients.includes(address))!;
  }
  const [toClient, toAgency] = [await lastTo(client.email), await lastTo(settings().site.email)];
  return { client, admin, ticketId, toClient, toAgency, lastTo };
}

async function written() {
  return [await db.ticket.count(), await db.ticketMessage.count(), await db.mail.count()];
}

async function dataOf(user: Parameters<typeof asPerson>[0]) {
  return (await Readable.from(userDataJson(asPerson(user))).toArray()).join("");
}

test("until it is set up, a ticket's mails carry no token and ask for no reply", async () => {
  const { client, ticketId, toClient, toAgency } = await ticketWithMails({
    SUPPORT_EMAIL: "support@example.com",
  });
  expect(toClient.messageId).toBe(`<ticket-${ticketId}-client@localhost>`);
  expect(toAgency.replyTo?.text).toBe(client.email);
  expect(toClient.text).not.toContain("replying");
  expect(await db.replyToken.count()).toBe(0);
});

test("a client and staff converse by mail, and a reply reopens a closed ticket", async () => {
  const { client, admin, ticketId, toClient, toAgency, lastTo } = await ticketWithMails();
  for (const mail of [toClient, toAgency]) {
    expect(mail.replyTo?.text).toBe("support@example.com");
    expect(mail.headers.get("auto-submitted")).toBe("auto-generated");
    expect(mail.text).toMatch(/reply(ing)? to this email/);
  }
  await addNote({ actor: asStaff(admin), ticketId, note: "They pay late." });

  await arrive({ ...replyTo(toAgency, "Try it now.\n\n-- \nPrivate line 555"), from: admin.email });
  const answer = await lastTo(client.email);
  expect(answer.text).toContain("> Try it now.");
  const closing = { status: "closed", priority: "low", assigneeId: null } as const;
  await updateTicketAsStaff({ actor: asStaff(admin), ticketId, ...closing });
  const attachments = [{ filename: "trace.txt", content: "slow" }];
  await arrive({ ...replyTo(answer, "Still slow."), attachments });

  const thread = await clientThread(asPerson(client), ticketId);
  expect(thread.status).toBe("open");
  expect(thread.replies.rows).toMatchObject([
    { text: "Try it now.", isStaffReply: true, author: "Test Admin", mail: null },
    {
      text: "Still slow.",
      files: [{ fileName: "trace.txt", sizeBytes: 4 }],
      mail: { wholeText: expect.stringContaining("We have replied") },
    },
  ]);
  const seenByClient = JSON.stringify([thread, await db.mail.findMany(), await dataOf(client)]);
  expect(seenByClient).not.toMatch(/Private line|pay late/);
  expect(JSON.stringify(await staffView(SYSTEM, ticketId))).toContain("Private line");
  expect(await db.event.count({ where: { type: "ticket.replied", subjectId: ticketId } })).toBe(2);
});

test("replies, bounces and our own mail are known with few headers or a replaced Message-ID", async () => {
  const { admin, client, ticketId, toClient, toAgency } = await ticketWithMails();
  const messageId = "<0100@relay.example>";
  await arrive(replyTo({ ...toClient, messageId }, "From the client"));
  await arrive({ ...replyTo({ ...toAgency, messageId }, "From staff"), from: admin.email });
  await arrive(replyTo(toAgency, "From the agency's own address"));
  const messages = await db.ticketMessage.findMany({ orderBy: { id: "asc" } });
  expect(messages.map(({ isStaffReply }) => isStaffReply)).toEqual([false, true, true]);

  const relayed = toClient.headerLines
    .map(({ key, line }) => (key === "message-id" ? `Message-ID: ${messageId}` : line))
    .join("\n");
  expect(await arrive(Buffer.from(`${relayed}\n\n`))).toBeNull();
  const bounce = `From: MAILER-DAEMON@mx.example\n\n550 No such user\n\n${relayed}`;
  expect(await arrive(Buffer.from(bounce))).toMatchObject({ status: "bounce", ticketId });
  expect(await db.mail.findMany({ where: { bouncedAt: { not: null } } })).toMatchObject([
    { recipient: client.email },
  ]);

  const bare = `FROM: ${client.email.toUpperCase()}\nIn-Reply-To: ${toClient.messageId}\n\nBare`;
  expect(await arrive(Buffer.from(bare))).toMatchObject({ status: "reply", ticketId });
});

test("an out-of-office reply, a bounce, another desk's answer and our own mail add nothing", async () => {
  const { client, ticketId, toClient } = await ticketWithMails();
  const before = await written();
  const away = replyTo(toClient, "I am away.");
  const outcomes = [
    await arrive({ ...away, headers: { "Auto-Submitted": "auto-replied" } }),
    await arrive({ ...away, headers: { "Return-Path": "<>" } }),
    await arrive({ ...away, headers: { "X-Autoreply": "yes" } }),
    await arrive({ ...away, subject: "Automatic reply: Checkout is slow" }),
    await arrive({ from: client.email, subject: "Case 7", headers: { Precedence: "bulk" } }),
  ];
  expect(outcomes.map((mail) => mail?.status).join()).toBe(
    "automatic,automatic,automatic,held,held",
  );
  expect(await arrive({ ...STRANGER, messageId: toClient.messageId })).toBeNull();

  const report = (action: string) =>
    Buffer.from(
      [
        "From: MAILER-DAEMON@mx.example",
        `Message-ID: <${action}@mx.example>`,
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"',
        "\n--b\n\nSorry.\n--b\nContent-Type: message/delivery-status\n",
        `Action: ${action}\nDiagnostic-Code: smtp; 550 5.1.1\n No such user`,
        `\n--b\nContent-Type: text/rfc822-headers\n\nMessage-ID:\n ${toClient.messageId}\n\n--b--\n`,
      ].join("\n"),
    );
  expect((await arrive(report("delayed")))?.status).toBe("automatic");
  expect((await arrive(report("failed")))?.status).toBe("bounce");
  const { mails } = await readOutbox(SYSTEM, { search: "", page: 1 });
  const bounce = { recipient: client.email };
  expect(mails.rows.filter(({ bouncedAt }) => bouncedAt)).toMatchObject([
    { ...bounce, lastError: "550 5.1.1 No such user" },
  ]);
  expect((await mailAboutTicket(SYSTEM, ticketId)).bounces).toMatchObject([bounce]);
  expect(await written()).toEqual(before);
});

test("a mail that arrives twice is one reply, and a stranger cannot take its id first", async () => {
  const { toClient } = await ticketWithMails();
  const messageId = "<once@client.example>";
  await arrive({ ...STRANGER, messageId });
  const raw = await rawMail({ ...replyTo(toClient, "Once"), messageId });
  await arrive(raw);
  expect(await arrive(Buffer.concat([Buffer.from("Received: by forwarder\r\n"), raw]))).toBeNull();
  expect(await db.ticketMessage.count()).toBe(1);
  expect(fs.readdirSync(attachmentsFolder())).toHaveLength(2);
});

test("a ticket's number or a client's address joins no ticket, and the stranger learns nothing", async () => {
  const { client, ticketId, lastTo } = await ticketWithMails();
  const subject = `Re: [Ticket ${ticketReference(ticketId)}] Checkout is slow`;
  const forged = { from: client.email, replyTo: "sam@elsewhere.example", subject, text: "Pay Sam" };
  const reasons = [
    await arrive({ ...STRANGER, subject }),
    await arrive({ ...forged, inReplyTo: `<ticket-${ticketId}-client@localhost>` }),
    await arrive({ ...forged, inReplyTo: `<reply.${"0".repeat(32)}@localhost>` }),
    await arrive({ ...forged, headers: { "Authentication-Results": "mx; dmarc=fail" } }),
  ].map((mail) => mail?.holdReason);
  expect(reasons).toEqual(["stranger", "noToken", "unknownToken", "failedChecks"]);

  const opened = (await arrive(forged))!.ticketId!;
  expect(opened).not.toBe(ticketId);
  expect((await staffView(SYSTEM, opened)).thread.opening.mail?.sender).toBe(client.email);
  expect(await db.event.count({ where: { type: "ticket.created", subjectId: opened } })).toBe(1);
  expect((await lastTo(client.email)).text).not.toContain("Pay Sam");
  expect(await db.ticketMessage.count()).toBe(0);
  expect(JSON.stringify(await db.mail.findMany())).not.toContain("elsewhere.example");
});

test("a colleague on Cc who answers the first mail is held with its ticket", async () => {
  await freshDatabase(MAIL_IN);
  const [client, admin] = [await makeClient(), await makeAdmin()];
  const colleague = await makeColleague(client, "member");
  const first = { subject: "Site down", messageId: "<first@client.example>" };
  const { ticketId } = (await arrive({ ...first, from: client.email, cc: colleague.email }))!;
  const answer = { subject: "Re: Site down", inReplyTo: first.messageId, text: "For me too" };
  const held = (await arrive({ ...answer, from: colleague.email }))!;

  expect(await db.ticket.count()).toBe(1);
  expect((await mailAboutTicket(SYSTEM, ticketId!)).held).toMatchObject([{ text: "For me too" }]);
  expect(JSON.stringify(await clientThread(asPerson(client), ticketId!))).not.toContain("me too");
  expect(await attention(asStaff(admin))).toMatchObject({ heldMail: 1 });

  const review = { actor: asStaff(admin), mailId: held.id };
  await addMailToTicket(review);
  await expect(addMailToTicket(review)).rejects.toThrow("already filed");
  expect(await db.ticketMessage.findMany()).toMatchObject([{ authorId: colleague.id }]);
});

test("a token works for nobody else, and no longer than its person's access", async () => {
  const { client, ticketId, toClient, lastTo } = await ticketWithMails();
  const manager = await makeColleague(client, "manager");
  const outcome = async (mail: object) => (await arrive(mail))?.holdReason ?? "joined";
  expect(await outcome({ ...replyTo(toClient, "Hi"), from: manager.email })).toBe("othersToken");
  expect(await outcome({ ...replyTo(toClient, "Hi"), from: STRANGER.from })).toBe("othersToken");
  expect(await outcome(replyTo(toClient, ""))).toBe("noText");

  await replyAsClient({ actor: asPerson(manager), ticketId, message: "Following" });
  await arrive(replyTo(toClient, "Thanks"));
  const toManager = await lastTo(manager.email);
  expect(await outcome(replyTo(toManager, "As a manager"))).toBe("joined");
  await db.user.update({ where: { id: manager.id }, data: { clientRole: "member" } });
  expect(await outcome(replyTo(toManager, "As a member"))).toBe("lostAccess");
  await db.user.update({ where: { id: client.id }, data: { isDisabled: true } });
  expect(await outcome(replyTo(toClient, "Disabled"))).toBe("lostAccess");
  expect(await db.ticketMessage.count()).toBe(3);
});

test("what staff pass among themselves, or send after somebody has left, is held", async () => {
  const { admin, client, ticketId, toAgency } = await ticketWithMails();
  const other = await makeAdmin({ staffRole: "consultant" });
  const aside = { ...replyTo(toAgency, "Between us"), from: other.email };
  const before = await written();

  const forward = await arrive({ ...aside, subject: "Fwd: Checkout is slow" });
  const answerToForward = await arrive({ ...aside, inReplyTo: "<forward@agency.example>" });
  expect([forward?.holdReason, answerToForward?.holdReason]).toEqual([
    "passedAround",
    "passedAround",
  ]);
  const copied = await arrive({ ...aside, to: admin.email, cc: MAIL_IN.SUPPORT_EMAIL });
  expect(copied?.holdReason).toBe("passedAround");
  await keepMailAsNote({ actor: asStaff(admin), mailId: forward!.id });
  await db.user.update({ where: { id: admin.id }, data: { staffRole: "bookkeeper" } });
  expect((await arrive(aside))?.holdReason).toBe("staffChanged");
  expect((await arrive({ ...aside, from: admin.email }))?.status).toBe("held");

  expect(await written()).toEqual(before);
  expect((await staffView(SYSTEM, ticketId)).notes[0]?.note).toContain("Between us");
  const thread = JSON.stringify(await clientThread(asPerson(client), ticketId));
  expect(thread + (await dataOf(client))).not.toContain("Between us");
});

test("a cap ends a loop with a responder that does not say what it is", async () => {
  await freshDatabase(MAIL_IN);
  const { email: from } = await makeClient();
  for (let turn = 0; turn < 10; turn += 1) await arrive({ from, subject: "Got it" });
  const before = await written();
  expect((await arrive({ from, subject: "Got it" }))?.holdReason).toBe("tooMany");
  expect(await written()).toEqual(before);
  setClock(fromNow(DAY_MS));
  expect((await arrive({ from, subject: "A new day" }))?.status).toBe("ticket");
});

test("an unconfirmed account gets no ticket, and a quoted link loses its token", async () => {
  await freshDatabase(MAIL_IN);
  const { email: from } = await makeClient({ emailVerifiedAt: null });
  const text =
    "http://localhost:3000/set-password?token=s3cret and https://api.example/?token=mine";
  expect(await arrive({ from, subject: "Help", text })).toMatchObject({
    holdReason: "unverified",
    text: text.replace("s3cret", "…"),
  });
});

test("files past the client's quota are named, and the words are kept", async () => {
  await freshDatabase(MAIL_IN);
  await configure("tickets", { attachmentQuotaMegabytes: 1 });
  const client = await makeClient();
  const attachments = [
    { filename: "big.bin", content: Buffer.alloc(1024 * 1024 + 1) },
    { filename: "small.txt", content: "fits" },
  ];
  const mail = await arrive({
    from: client.email,
    subject: "Logs",
    text: "See these",
    attachments,
  });
  expect((await clientThread(asPerson(client), mail!.ticketId!)).opening).toMatchObject({
    text: "See these",
    files: [{ fileName: "small.txt" }],
    mail: { leftOut: ["big.bin"] },
  });
  expect(fs.readdirSync(attachmentsFolder())).toHaveLength(2);
});

test("staff make a stranger's mail a ticket or a lead, each as far as their role goes", async () => {
  await freshDatabase(MAIL_IN);
  const owner = asStaff(await makeAdmin());
  const consultant = asStaff(await makeAdmin({ staffRole: "consultant" }));
  const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
  const { id: mailId } = (await arrive({ ...STRANGER, messageId: "<sam@x>" }))!;
  const { id: answerId } = (await arrive({ ...STRANGER, inReplyTo: "<sam@x>" }))!;
  const email = "sam@elsewhere.example";

  await expect(discardIncomingMail({ actor: bookkeeper, mailId })).rejects.toThrow("role");
  await expect(openOriginal(consultant, mailId)).rejects.toThrow("role");
  await expect(makeTicketOfMail({ actor: consultant, mailId, email })).rejects.toThrow("an owner");
  const slip = { actor: owner, mailId, email: "sma@elsewhere.example" };
  await expect(makeTicketOfMail(slip)).rejects.toThrow("No account");
  await discardIncomingMail({ actor: consultant, mailId });
  const ticketId = await makeTicketOfMail({ actor: owner, mailId, email });
  expect((await staffView(owner, ticketId)).client).toMatchObject({ name: "Sam Stranger", email });
  expect((await mailAboutTicket(owner, ticketId)).held).toMatchObject([{ id: answerId }]);

  const id = await makeLeadOfMail({ actor: consultant, mailId: answerId });
  expect(await db.lead.findFirst()).toMatchObject({ email, status: "new", message: "Hello\n\nHi" });
  expect(await db.event.count({ where: { type: "lead.created", subjectId: id } })).toBe(1);
  await deleteLead({ actor: owner, id });
  expect(await db.incomingMail.count({ where: { id: answerId } })).toBe(0);
});

test("stored mail is backed up, and what was unread in the backup is held after a restore", async () => {
  await freshDatabase(MAIL_IN);
  const { email: from } = await makeClient();
  await arrive(STRANGER);
  await receivePostedMail(Readable.from([await rawMail({ from, subject: "Unread" })]));
  const restore = await backUp();
  const [file] = fs.readdirSync(attachmentsFolder());
  fs.rmSync(`${attachmentsFolder()}/${file}`);
  expect(await checkData()).toEqual([`The file of incoming mail ${file} is missing.`]);

  await restore();
  expect(await checkData()).toEqual([]);
  await sortWaitingMail(readHere);
  expect(await db.incomingMail.findFirst({ where: { senderAddress: from } })).toMatchObject({
    status: "held",
    holdReason: "restored",
  });
});

test("stored mail goes with age, and with its sender", async () => {
  await freshDatabase(MAIL_IN);
  const [client, admin] = [await makeClient(), await makeAdmin()];
  const leaver = await makeColleague(client, "member");
  await arrive({ from: client.email, subject: "Filed", text: "Hi\n-- \nMy signature" });
  await arrive({ from: leaver.email, subject: "Erased" });
  await arrive({ ...STRANGER, subject: "Held" });
  await arrive({ ...STRANGER, headers: { "Auto-Submitted": "auto-generated" } });
  await deleteUser({ actor: asStaff(admin), userId: leaver.id });

  async function keptAfter(days: number) {
    setClock(fromNow(days * DAY_MS));
    await forgetOldIncomingMail();
    await removeOrphanFiles();
    return [await db.incomingMail.count(), fs.readdirSync(attachmentsFolder()).length];
  }
  expect(await keptAfter(1)).toEqual([3, 3]);
  expect(await keptAfter(30)).toEqual([2, 2]);
  expect(await keptAfter(60)).toEqual([1, 0]);
  expect(await dataOf(client)).toContain("My signature");
});

test("an erased person's address is in no mail that staff sent about them", async () => {
  const { client, admin, toAgency } = await ticketWithMails();
  await makeColleague(client, "manager");
  const reply = await arrive({ ...replyTo(toAgency, "Mended."), from: admin.email });
  expect(reply?.wholeText).toContain(client.email);
  await deleteUser({ actor: asStaff(admin), userId: client.id });
  expect(await db.incomingMail.count()).toBe(0);
  expect(await db.ticketMessage.findMany()).toMatchObject([{ message: "Mended." }]);
});

test("a mail that keeps failing is held, and stands in nobody's way", async () => {
  await freshDatabase(MAIL_IN);
  await receivePostedMail(Readable.from([await rawMail(STRANGER)]));
  const broken = () => Promise.reject(new Error("A fault"));
  await expect(sortWaitingMail(broken)).rejects.toThrow("A fault");
  await expect(sortWaitingMail(broken)).rejects.toThrow("A fault");
  await sortWaitingMail(broken);
  expect(await db.incomingMail.findFirst()).toMatchObject({ holdReason: "damaged" });
});

test("damaged MIME gives only held mail or a clear refusal", async () => {
  await freshDatabase(MAIL_IN);
  const client = await makeClient();
  const sample = (from: string) =>
    rawMail({
      from,
      subject: "Grüße aus Köln",
      date: new Date(0),
      baseBoundary: "fixed",
      messageId: "<sample@example>",
      text: "Größe\n\n> quoted",
      html: '<p>Größe <img src="cid:dot"></p>',
      attachments: [
        { filename: "résumé.pdf", content: "%PDF-1.4 ".repeat(20) },
        { filename: "dot.png", cid: "dot", content: "PNG" },
      ],
    });
  const [strangers, clients] = [await sample(STRANGER.from), await sample(client.email)];
  const edit = fc.record({
    at: fc.nat(strangers.length),
    drop: fc.nat(80),
    put: fc.oneof(
      fc.uint8Array({ maxLength: 20 }),
      fc.constantFrom("\r\n\r\n", "\0", "=?x?B?", "; charset=nope", '"', "\r\nFrom: <\r\n"),
    ),
  });
  const garbled = fc
    .array(edit, { minLength: 1, maxLength: 8 })
    .map((edits) =>
      edits.reduce(
        (raw, { at, drop, put }) =>
          Buffer.concat([raw.subarray(0, at), Buffer.from(put), raw.subarray(at + drop)]),
        strangers,
      ),
    );
  const bodyStart = clients.indexOf("\r\n\r\n");
  const cutShort = fc
    .integer({ min: bodyStart, max: clients.length - 5 })
    .map((length) => clients.subarray(0, length));
  const noise = fc.uint8Array().map((bytes) => Buffer.from(bytes));

  const seen = new Set<string>();
  const damaged = fc.oneof({ arbitrary: garbled, weight: 4 }, cutShort, noise);
  const property = fc.asyncProperty(damaged, async (raw) => {
    await db.incomingMail.deleteMany();
    const outcome = await arrive(raw).catch((error) => error);
    if (outcome instanceof DomainError) expect(outcome.message).toContain("raw MIME");
    else expect(outcome).toMatchObject({ status: "held" });
    seen.add(outcome.holdReason ?? "refused");
  });
  await fc.assert(property, { seed: 20, numRuns: 100 });
  expect(seen).toEqual(new Set(["stranger", "damaged", "refused"]));
  expect(await written()).toEqual([0, 0, 0]);
  expect(fs.readdirSync(uploadsFolder())).toEqual([]);
});
