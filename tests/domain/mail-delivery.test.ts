import { describe, expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { mailPasswordReset } from "~/domain/accounts/mails.server";
import { readOutbox } from "~/domain/mail/list.server";
import { MAIL_PRIORITY } from "~/domain/mail/outbox.server";
import { retryAllMail } from "~/domain/mail/retry.server";
import { attention } from "~/domain/reports/attention.server";
import { checkSmtp } from "~/domain/system/health/remote-checks.server";
import { retestHealth } from "~/domain/system/health/report.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { fromNow, HOUR_MS, now, SECOND_MS, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { loadEnv } from "~/platform/env.server";
import { explainSmtpFailure } from "~/platform/smtp-failures.server";
import { makeClient } from "../../sandbox/samples/factories";
import type { Mailbox, SmtpStage } from "../../sandbox/stand-ins/smtp";
import { freshDatabase } from "../support/domain";
import { freshOutbox, onlyMail, openMailbox, queue } from "../support/outbox";

async function queueSeveral(count: number): Promise<void> {
  for (let index = 0; index < count; index += 1) await queue({ subject: `Mail ${index}` });
}

function subjects(mailbox: Mailbox): (string | undefined)[] {
  return mailbox.received.map(({ subject }) => subject);
}

function withPassword({ url }: Mailbox, query = ""): string {
  return `${url.replace("//", "//user:secret@")}${query}`;
}

function outbox(): ReturnType<typeof readOutbox> {
  return readOutbox(SYSTEM, { search: "", page: 1 });
}

describe("a database that cannot be written", () => {
  const refuseWrites = () => db.$executeRaw`PRAGMA query_only = ON`;
  const allowWrites = () => db.$executeRaw`PRAGMA query_only = OFF`;

  test("lets no mail out until it can be", async () => {
    const mailbox = await freshOutbox();
    await queue();
    await refuseWrites();
    await expect(deliverDueMail()).rejects.toThrow("readonly");
    expect(mailbox.received).toEqual([]);

    await allowWrites();
    await deliverDueMail();
    expect(mailbox.received).toHaveLength(1);
  });

  test("from the middle of a mail gets that one recorded later, not sent again", async () => {
    const mailbox = await freshOutbox();
    await queueSeveral(2);
    mailbox.onMail = refuseWrites;
    for (let run = 0; run < 3; run += 1) {
      await expect(deliverDueMail()).rejects.toThrow("readonly");
      setClock(fromNow(HOUR_MS));
    }

    mailbox.onMail = undefined;
    await allowWrites();
    await deliverDueMail();
    expect(subjects(mailbox)).toEqual(["Mail 0", "Mail 1"]);
    expect((await outbox()).waitingCount).toBe(0);
  });
});

test("a reset overtakes a batch under way, bulk mail goes last, and one connection serves", async () => {
  const mailbox = await freshOutbox();
  const client = await makeClient();
  await queueSeveral(22);
  await db.mail.updateMany({ data: { priority: MAIL_PRIORITY.bulk } });
  mailbox.onMail = async () => {
    mailbox.onMail = undefined;
    await queue({ subject: "Receipt" });
    await transact((tx) => mailPasswordReset(tx, client.id));
  };

  await deliverDueMail();
  await deliverDueMail();
  const reset = expect.stringMatching(/^Reset/);
  expect(subjects(mailbox).slice(0, 4)).toEqual(["Mail 0", reset, "Receipt", "Mail 1"]);
  expect(mailbox.received).toHaveLength(24);
  expect(mailbox.connectionCount).toBe(1);
});

describe("a refusal", () => {
  test.each<[SmtpStage, string]>([
    ["AUTH", "535 5.7.8 Wrong password"],
    ["MAIL FROM", "553 Not yours"],
    ["RCPT TO", "554 5.7.1 Access denied"],
    ["RCPT TO", "550 relay not permitted"],
    ["RCPT TO", "530 Sign in first"],
    ["DATA", "550 5.4.5 No more today"],
    ["DATA", "554 Message rejected: Email address is not verified"],
    ["DATA", "454 Daily message quota exceeded"],
  ])("at %s with %s pauses the outbox, and fails no mail", async (stage, reply) => {
    const mailbox = await openMailbox();
    await freshDatabase({ SMTP_URL: withPassword(mailbox) });
    setClock(now());
    mailbox.refusals = { [stage]: reply };
    await queueSeveral(3);
    await deliverDueMail();
    await deliverDueMail();
    expect(await db.mail.count({ where: { attempts: { gt: 0 } } })).toBe(1);
    const pauseReason = expect.stringContaining(reply);
    expect(await outbox()).toMatchObject({ waitingCount: 3, pauseReason });

    mailbox.refusals = {};
    setClock(fromNow(HOUR_MS));
    await deliverDueMail();
    expect(mailbox.received).toHaveLength(3);
    expect((await outbox()).pauseReason).toBeNull();
  });

  test.each<[SmtpStage, string]>([
    ["RCPT TO", "550 5.1.1 User unknown in relay recipient table"],
    ["RCPT TO", "552 5.2.2 Over quota"],
    ["RCPT TO", "550 <sender@example.com> is unknown"],
    ["DATA", "554 5.7.1 That looks like spam"],
  ])("at %s with %s fails that mail alone", async (stage, reply) => {
    const mailbox = await freshOutbox();
    mailbox.refusals = { [stage]: reply };
    await queueSeveral(2);
    await deliverDueMail();
    expect(await outbox()).toMatchObject({ failedCount: 2, pauseReason: null });
  });

  test("of every mail in turn is taken for the account's, unless it blames the address", async () => {
    const mailbox = await freshOutbox();
    mailbox.refusals = { "RCPT TO": "550 5.1.1 No such user" };
    await queueSeveral(7);
    await deliverDueMail();
    expect(await outbox()).toMatchObject({ failedCount: 7, pauseReason: null });

    mailbox.refusals = { DATA: "554 No" };
    await retryAllMail(SYSTEM, "failed");
    await deliverDueMail();
    expect(await outbox()).toMatchObject({ failedCount: 5, waitingCount: 2 });
  });

  test("of the account reaches the admin, who can end the pause", async () => {
    const mailbox = await freshOutbox();
    setClock(now());
    mailbox.refusals = { DATA: "550 5.4.5 Daily user sending limit exceeded" };
    await queueSeveral(2);
    await deliverDueMail();
    expect(await attention(SYSTEM)).toMatchObject({ pausedMail: 2, failedMail: 0, delayedMail: 0 });
    expect(await retestHealth(SYSTEM, "UTC")).toContainEqual(
      expect.objectContaining({ status: "failing", detail: expect.stringContaining("550 5.4.5") }),
    );

    mailbox.refusals = {};
    expect(await retryAllMail(SYSTEM, "queued")).toBe(2);
    await deliverDueMail();
    expect(mailbox.received).toHaveLength(2);
  });

  test("of a few addresses, in the words for an account, does not hold up other mail", async () => {
    const mailbox = await freshOutbox();
    setClock(now());
    mailbox.refusedAddresses["blocked@example.com"] = "554 5.7.1 Access denied";
    for (let count = 0; count < 15; count += 1) {
      await queue({}, "blocked@example.com");
    }
    await queue({ subject: "Receipt" });
    for (let seconds = 0; seconds <= 5 * 60; seconds += 20) {
      await deliverDueMail();
      setClock(fromNow(20 * SECOND_MS));
    }
    expect(subjects(mailbox)).toEqual(["Receipt"]);
    expect((await outbox()).failedCount).toBe(1);
  });

  test("that paused the outbox does not keep a password reset waiting", async () => {
    const mailbox = await freshOutbox();
    setClock(now());
    const client = await makeClient();
    mailbox.refusals = { "RCPT TO": "554 5.7.1 Access denied" };
    await queue();
    await deliverDueMail();

    mailbox.refusals = {};
    await transact((tx) => mailPasswordReset(tx, client.id));
    await deliverDueMail();
    expect(subjects(mailbox)).toEqual([expect.stringMatching(/^Reset/)]);
  });
});

test("with no SMTP, waiting mail needs attention at once", async () => {
  await freshDatabase();
  await queue();
  expect(await attention(SYSTEM)).toMatchObject({ mailWithoutSmtp: 1, delayedMail: 0 });
  setClock(fromNow(2 * HOUR_MS));
  expect(await attention(SYSTEM)).toMatchObject({ mailWithoutSmtp: 1, delayedMail: 0 });
});

test("with SMTP, waiting mail needs attention after an hour", async () => {
  await freshOutbox();
  await queue();
  expect(await attention(SYSTEM)).toMatchObject({ mailWithoutSmtp: 0, delayedMail: 0 });
  setClock(fromNow(2 * HOUR_MS));
  expect(await attention(SYSTEM)).toMatchObject({ mailWithoutSmtp: 0, delayedMail: 1 });
});

test.each([
  ["https://agency.example.com", "agency.example.com"],
  ["http://192.0.2.1:3000", "[192.0.2.1]"],
])("a site at %s greets as %s, and marks its mail as automatic", async (APP_URL, name) => {
  const mailbox = await freshOutbox({ APP_URL });
  await queue();
  await deliverDueMail();
  expect(mailbox.greetings).toEqual([name]);
  expect(Object.fromEntries(mailbox.received[0]!.headers)).toMatchObject({
    "auto-submitted": "auto-generated",
    "x-auto-response-suppress": "All",
  });
});

test("addresses with signs and accents are delivered as they are", async () => {
  const mailbox = await freshOutbox();
  const addresses = [
    "r&d@example.com",
    "o'brien+a/b=c@example.com",
    "test@müller.example",
    "josé@example.com",
  ];
  for (const address of addresses) await queue({}, address);
  await deliverDueMail();
  expect(mailbox.received.flatMap(({ recipients }) => recipients)).toEqual(addresses);
});

// Only Linux has this second loopback address, which stands for another host.
describe.runIf(process.platform === "linux")("a password for another host", () => {
  const host = "127.0.0.2";

  async function sendThrough(SMTP_URL: string): Promise<void> {
    await freshDatabase({ SMTP_URL });
    await queue();
    await deliverDueMail();
  }

  test("is not sent without TLS, and the way out is named", async () => {
    const mailbox = await openMailbox(0, { host });
    await sendThrough(withPassword(mailbox));
    expect((await checkSmtp()).detail).toContain("?requireTLS=false");
    expect((await outbox()).pauseReason).toContain("?requireTLS=false");
    expect(mailbox.signIns).toEqual([]);
  });

  test.each(["?requireTLS=false", "?ignoreTLS=true"])("is sent bare with %s", async (query) => {
    const mailbox = await openMailbox(0, { host });
    await sendThrough(withPassword(mailbox, query));
    expect(mailbox.signIns).toEqual([{ password: "secret", isEncrypted: false }]);
  });

  test("is sent over TLS when the server offers it", async () => {
    const mailbox = await openMailbox(0, { host, tls: "starttls" });
    await sendThrough(withPassword(mailbox, "?tls.rejectUnauthorized=false"));
    expect(mailbox.signIns).toEqual([{ password: "secret", isEncrypted: true }]);
    expect(await onlyMail()).toMatchObject({ status: "sent" });
  });
});

describe("the wrong scheme for a port is explained", () => {
  test("smtp:// to a server that starts with TLS", async () => {
    const mailbox = await openMailbox(0, { tls: "implicit" });
    await freshDatabase({ SMTP_URL: `${mailbox.url}?greetingTimeout=50` });
    expect((await checkSmtp()).detail).toContain("begin SMTP_URL with smtps://");

    loadEnv({ SMTP_URL: "smtp://mail.example.com:465" });
    expect(explainSmtpFailure(new Error("Connection closed"))).toContain("smtps://");
  });

  test("smtps:// to one that does not", async () => {
    const mailbox = await openMailbox();
    await freshDatabase({ SMTP_URL: mailbox.url.replace("smtp:", "smtps:") });
    expect((await checkSmtp()).detail).toContain("Begin SMTP_URL with smtp://");
  });
});
