import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { mailPasswordReset } from "~/domain/accounts/mails.server";
import { linkOwner } from "~/domain/mail/links.server";
import { previewMail, readOutbox } from "~/domain/mail/list.server";
import { discardMail, retryAllMail, retryMail } from "~/domain/mail/retry.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { fromNow, HOUR_MS, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { loadEnv } from "~/platform/env.server";
import { configure, makeClient } from "../../sandbox/samples/factories";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { freshDatabase } from "../support/domain";
import { freshOutbox, onlyMail, openMailbox, queue } from "../support/outbox";

test("mail waits while the server is down, and goes out once when it is back", async () => {
  const down = await freshOutbox();
  await down.close();
  setClock("2027-03-01T09:00:00Z");
  await queue();

  await deliverDueMail();
  await deliverDueMail();
  expect(await onlyMail()).toMatchObject({
    status: "queued",
    attempts: 1,
    lastError: expect.stringContaining("ECONNREFUSED"),
  });

  const back = await openMailbox(down.port);
  setClock(fromNow(HOUR_MS));
  await deliverDueMail();
  await deliverDueMail();
  expect(back.received).toHaveLength(1);
  expect(await onlyMail()).toMatchObject({ status: "sent", lastError: null });
});

test("without SMTP_URL mail waits, and is sent once that is set", async () => {
  const folder = await freshDatabase();
  await queue();
  await deliverDueMail();
  expect(await readOutbox(SYSTEM, { search: "", page: 1 })).toMatchObject({
    hasSmtp: false,
    waitingCount: 1,
  });
  await expect(retryMail(SYSTEM, (await onlyMail()).id)).rejects.toThrow("SMTP_URL");

  const mailbox = await openMailbox();
  loadEnv({ DATA_DIR: folder.path, SMTP_URL: mailbox.url });
  await deliverDueMail();
  expect(mailbox.received).toHaveLength(1);
});

test("a refused mail fails, and goes out when an admin retries it", async () => {
  const mailbox = await freshOutbox();
  mailbox.refusals = { "RCPT TO": "550 Refused" };
  for (const subject of ["First", "Second", "Third"]) await queue({ subject });
  await deliverDueMail();
  const failed = await readOutbox(SYSTEM, { status: "failed", search: "second", page: 1 });
  expect(failed).toMatchObject({ failedCount: 3, mails: { total: 1 } });
  const { id, lastError } = failed.mails.rows[0]!;
  expect(lastError).toContain("550");

  mailbox.refusals = {};
  await retryMail(SYSTEM, id);
  await deliverDueMail();
  await expect(retryMail(SYSTEM, id)).rejects.toThrow("This email was already sent.");
  expect(await retryAllMail(SYSTEM, "failed")).toBe(2);
  await deliverDueMail();

  expect(mailbox.received.map(({ subject }) => subject)).toEqual(["Second", "First", "Third"]);
  expect(await db.auditEvent.count({ where: { action: "mail.retried" } })).toBe(2);
});

test("a failed mail can be discarded, and is then never sent", async () => {
  const mailbox = await freshOutbox();
  await queue();
  const { id } = await onlyMail();
  await expect(discardMail(SYSTEM, id)).rejects.toThrow("Only a failed email");
  mailbox.refusals = { "RCPT TO": "550 Refused" };
  await deliverDueMail();

  // Sent twice, as after a lost answer.
  const sender = { ...SYSTEM, submissionKey: "form" };
  await discardMail(sender, id);
  await discardMail(sender, id);
  expect((await readOutbox(SYSTEM, { search: "", page: 1 })).failedCount).toBe(0);
  await expect(retryMail(SYSTEM, id)).rejects.toThrow("This email was already dropped.");
});

test("a deferred mail is tried again, until it has had its hundred attempts", async () => {
  const mailbox = await freshOutbox();
  mailbox.refusals = { "RCPT TO": "451 Try later" };
  await queue();
  await deliverDueMail();
  expect(await onlyMail()).toMatchObject({ status: "queued", attempts: 1 });

  await db.mail.updateMany({ data: { attempts: 99 } });
  setClock(fromNow(HOUR_MS));
  await deliverDueMail();
  expect(await onlyMail()).toMatchObject({ status: "failed", attempts: 100 });
});

test("a link's token is kept and shown nowhere, even when a spam filter quotes it", async () => {
  const mailbox = await freshOutbox();
  const client = await makeClient();
  await transact((tx) => mailPasswordReset(tx, client.id));
  const { id } = await onlyMail();

  mailbox.blocksLinks = true;
  await deliverDueMail();
  expect((await previewMail(SYSTEM, id)).lastError).toMatch(/set-password\?token=\(hidden\)$/);

  mailbox.blocksLinks = false;
  await retryMail(SYSTEM, id);
  await deliverDueMail();
  const token = new URL(linkIn(mailbox.received[0]!)).searchParams.get("token")!;
  expect(await linkOwner(db, token, ["reset_password"])).toMatchObject({ id: client.id });
  const kept = [await onlyMail(), await db.linkToken.findMany(), await db.auditEvent.findMany()];
  expect(JSON.stringify([kept, await previewMail(SYSTEM, id)])).not.toContain(token);
});

test("people's text stays text in the headers and the HTML", async () => {
  const mailbox = await freshOutbox();
  const markup = '<img src="x"> & Zoë 李';
  await configure("site", { name: 'Smith, "Jones" <b>' });
  await queue({
    subject: "Zoë 李\r\nBcc: other@example.com",
    heading: markup,
    paragraphs: [markup],
    facts: [[markup, markup]],
    quote: `${markup}\n.\nstill the same mail`,
  });
  await deliverDueMail();

  const mail = mailbox.received[0]!;
  expect(mail.recipients).toEqual(["client@example.com"]);
  expect(mail.headers.has("bcc")).toBe(false);
  expect(mail.subject).toBe("Zoë 李 Bcc: other@example.com");
  expect(mail.from?.value).toEqual([{ name: 'Smith, "Jones" <b>', address: "hello@example.com" }]);
  expect(mail.html).not.toMatch(/<img|<b>/);
  expect(mail.text).toContain(markup);
  expect(mail.text).toContain("still the same mail");
});

test("a change that is rolled back sends no mail", async () => {
  await freshOutbox();
  const client = await makeClient();
  const change = transact(async (tx) => {
    await mailPasswordReset(tx, client.id);
    throw new Error("No good");
  });
  await expect(change).rejects.toThrow("No good");
  expect(await db.mail.count()).toBe(0);
});
