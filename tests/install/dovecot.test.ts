import { expect, test } from "vitest";
import { MAX_MAIL_BYTES } from "~/domain/mail-in/incoming";
import { pollMailbox } from "~/domain/mail-in/poll.server";
import { sortWaitingMail } from "~/domain/mail-in/sort.server";
import { checkMailIn } from "~/domain/system/health/mail-in-check.server";
import { DAY_MS, fromNow, MINUTE_MS, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { postMail, rawMail, replyTo } from "../../sandbox/samples/mail";
import { HttpClient } from "../../sandbox/site/http";
import { waitFor } from "../../sandbox/site/wait";
import { freshDatabase, freshSite } from "../support/domain";
import { freshDovecot } from "../support/dovecot";
import { MAIL_IN, readHere } from "../support/mail-in";
import { backUp } from "../support/restore";
import { makeTicket } from "../support/tickets";

async function poll() {
  await pollMailbox();
  await sortWaitingMail(readHere);
  const mails = await db.incomingMail.findMany({ orderBy: { subject: "asc" } });
  return mails.map(({ subject, status, holdReason }) => `${subject}: ${holdReason ?? status}`);
}

test("the site polls a mailbox, leaves it untouched, and takes a mail once by both ways", async () => {
  const dovecot = await freshDovecot();
  const old = await rawMail({ from: "old@example.org", subject: "Old", text: "Before the site" });
  await dovecot.use((client) => client.append("INBOX", old));
  const site = await freshSite({ env: { ...MAIL_IN, IMAP_URL: dovecot.url } });
  const staff = await HttpClient.signedIn(site, await makeAdmin());
  await waitFor("the first poll", async () =>
    (await staff.read("/admin/settings")).includes("Last successful poll"),
  );

  const person = await makeClient();
  await makeTicket(person);
  const raw = await rawMail(replyTo(await site.mailTo(person.email, "Checkout"), "Still slow"));
  await dovecot.use((client) => client.append("INBOX", raw));
  // A server polls as it starts.
  await site.restart();
  await waitFor("the reply", () => db.ticketMessage.count());
  expect((await postMail(site, raw)).status).toBe(200);
  await waitFor("the copy to go", async () => (await db.incomingMail.count()) === 1);

  expect(await db.ticketMessage.findMany()).toMatchObject([{ message: "Still slow" }]);
  const counts = await dovecot.use((client) =>
    client.status("INBOX", { messages: true, unseen: true }),
  );
  expect(counts).toMatchObject({ messages: 2, unseen: 2 });
});

test("a mailbox that is numbered anew repeats nothing, and a restore holds what it repeats", async () => {
  const dovecot = await freshDovecot();
  await freshDatabase({ IMAP_URL: `${dovecot.url}/Support` });
  const { email: from } = await makeClient();
  const old = await rawMail({ from, subject: "Old", date: fromNow(-9 * DAY_MS) });
  const [first, second] = [
    await rawMail({ from, subject: "First" }),
    await rawMail({ from, subject: "Second" }),
  ];
  const add = (mail: Buffer) => dovecot.use((client) => client.append("Support", mail));
  await dovecot.use((client) => client.mailboxCreate("Support"));
  await add(old);
  setClock(fromNow(-MINUTE_MS));
  expect(await poll()).toEqual([]);
  setClock(null);
  await add(first);
  expect(await poll()).toEqual(["First: ticket"]);
  const restore = await backUp();

  await dovecot.use(async (client) => {
    await client.mailboxDelete("Support");
    await client.mailboxCreate("Support");
  });
  for (const mail of [second, old, first]) await add(mail);
  expect(await poll()).toEqual(["First: ticket", "Second: ticket"]);

  await restore();
  expect(await poll()).toEqual(["First: ticket", "Second: restored"]);
});

test("an outage shows in the health check and loses nothing, nor does a mail that is too large", async () => {
  const dovecot = await freshDovecot();
  await freshDatabase({ IMAP_URL: dovecot.url });
  const { email: from } = await makeClient();
  await poll();
  const attachments = [{ filename: "film.mov", content: Buffer.alloc(MAX_MAIL_BYTES * 0.8) }];
  for (const mail of [{ subject: "Huge", attachments }, { subject: "Small" }]) {
    const raw = await rawMail({ from, text: "Hello", ...mail });
    await dovecot.use((client) => client.append("INBOX", raw));
  }

  await dovecot.stop();
  expect(await poll()).toEqual([]);
  expect(await checkMailIn("UTC")).toMatchObject({
    status: "failing",
    detail: expect.stringMatching(/Last successful poll.*ECONNREFUSED/),
  });
  await dovecot.start();
  expect(await poll()).toEqual(["Huge: tooLarge", "Small: ticket"]);
  expect(await db.incomingMail.findFirst({ where: { subject: "Huge" } })).toMatchObject({
    text: "Hello",
    fileNames: "",
  });
  expect((await checkMailIn("UTC"))?.status).toBe("ok");
});

test("a wrong password is named, but not shown", async () => {
  const dovecot = await freshDovecot();
  await freshDatabase({ IMAP_URL: dovecot.url.replace(/:p[^@]+@/, ":mistaken@") });
  await pollMailbox();
  const finding = await checkMailIn("UTC");
  expect(finding).toMatchObject({ status: "failing", detail: expect.stringMatching(/refused/) });
  expect(finding?.detail).not.toContain("mistaken");
});
