import { beforeEach, expect, test } from "vitest";
import { asStaff, SYSTEM } from "~/domain/access/principal";
import { openFlags } from "~/domain/audit/flags.server";
import { attention } from "~/domain/reports/attention.server";
import { forgetOldWebhooks } from "~/domain/system/retention.server";
import { repairAfterWrongClock } from "~/domain/system/wrong-clock.server";
import { slackText } from "~/domain/webhooks/body";
import { MAX_ATTEMPTS } from "~/domain/webhooks/deliver.server";
import {
  deleteEndpoint,
  editEndpoint,
  replaceSecret,
  turnEndpointOff,
  turnEndpointOn,
} from "~/domain/webhooks/endpoints.server";
import { webhookJobs } from "~/domain/webhooks/jobs.server";
import { listEndpoints, readSecret } from "~/domain/webhooks/list.server";
import { postDelivery } from "~/domain/webhooks/post.server";
import { queueNewEvents } from "~/domain/webhooks/queue.server";
import { resendDelivery, resendFailed, sendTest } from "~/domain/webhooks/resend.server";
import { assertUsable, endpointSchema } from "~/domain/webhooks/schema.server";
import { DAY_MS, fromNow, HOUR_MS, now, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { waitFor } from "../../sandbox/site/wait";
import { freshDatabase } from "../support/domain";
import { backUp } from "../support/restore";
import { makeTicket } from "../support/tickets";
import { connect, runWebhooks, SECRET_PATH, startReceiver, verified } from "../support/webhooks";

type Receiver = Awaited<ReturnType<typeof startReceiver>>;

let receiver: Receiver;
let other: Receiver;
let client: User;
let endpointId: string;

beforeEach(async () => {
  [receiver, other] = [await startReceiver(), await startReceiver("localhost")];
  const OUTBOUND_ALLOWED_HOSTS = `${receiver.host},${other.host}`;
  await freshDatabase({ OUTBOUND_ALLOWED_HOSTS, APP_URL: "https://agency.example" });
  client = await makeClient();
  endpointId = await connect(receiver.url);
});

const delivery = () => db.webhookDelivery.findFirstOrThrow({ orderBy: { id: "asc" } });
const secret = async () => (await readSecret(SYSTEM, endpointId)).secret;

async function happen(subject = "Größe ändern 🙂") {
  const ticketId = await makeTicket(client, { subject });
  await runWebhooks();
  return ticketId;
}

async function tryForLastTime() {
  const data = { attempts: MAX_ATTEMPTS - 1, nextAttemptAt: now() };
  await db.webhookDelivery.update({ where: { id: (await delivery()).id }, data });
  await runWebhooks();
}

test("a message arrives once, and the Standard Webhooks library verifies it", async () => {
  const ticketId = await happen();
  await runWebhooks();
  expect(receiver.received).toHaveLength(1);
  const message = receiver.received[0]!;
  const key = await secret();
  expect(verified(key, message)).toMatchObject({
    type: "ticket.opened",
    data: { ticketId, subject: "Größe ändern 🙂" },
  });
  expect(message.headers).toMatchObject({
    "content-type": "application/json",
    "content-length": String(Buffer.byteLength(message.body)),
  });
  expect(() => verified(key, { ...message, body: `${message.body} ` })).toThrow("signature");
  expect(await delivery()).toMatchObject({ id: message.headers["webhook-id"], status: "sent" });
});

test("a replaced secret signs too for a day, and then no more", async () => {
  const old = await secret();
  await replaceSecret(SYSTEM, endpointId);
  await happen();
  await db.webhookEndpoint.updateMany({ data: { secretChangedAt: fromNow(-DAY_MS) } });
  await happen();
  const [during, after] = receiver.received;
  for (const key of [old, await secret()]) expect(verified(key, during!)).toBeTruthy();
  expect(verified(await secret(), after!)).toBeTruthy();
  expect(() => verified(old, after!)).toThrow("signature");
});

test("Slack gets one line, in which users' text can neither mention nor link", async () => {
  await editEndpoint(SYSTEM, endpointId, {
    ...{ name: null, url: receiver.url, format: "slack", types: ["ticket.opened"] },
  });
  const ticketId = await happen("<!channel> @here <https://evil.example|Pay> &amp; evil.example");
  const { text } = JSON.parse(receiver.received[0]!.body);
  const link = ` <https://agency.example/admin/support-tickets/${ticketId}|Open>`;
  expect(text.endsWith(link)).toBe(true);
  const line = text.slice(0, -link.length);
  expect(line).not.toMatch(/[<>]|@here|:\/\/|evil\.example/);
  expect(line.replaceAll("\u200b", "")).toMatch(
    /opened by Test Client: &lt;!channel&gt; @here &lt;https:\/\/evil.example\|Pay&gt; &amp;amp; evil.example$/,
  );
  expect(slackText("Paid: $1,200.50 at 9:30\n\u2028today")).toBe("Paid: $1,200.50 at 9:30 today");
});

test("a failure is tried again after a growing delay, with the same id and body", async () => {
  setClock("2027-03-08T12:00:00Z");
  receiver.answer = 503;
  await happen();
  for (const delayMs of [5000, 10_000, 20_000]) {
    const tries = receiver.received.length;
    setClock(fromNow(delayMs - 1));
    await runWebhooks();
    expect(receiver.received).toHaveLength(tries);
    expect(await delivery()).toMatchObject({ lastError: "It answered with status 503." });
    if (delayMs === 20_000) receiver.answer = 200;
    setClock(fromNow(1));
    await runWebhooks();
  }
  expect(await delivery()).toMatchObject({ status: "sent", attempts: 4, lastError: null });
  const copies = receiver.received.map(({ headers, body }) => headers["webhook-id"] + body);
  expect(new Set(copies).size).toBe(1);
});

test("a 410 turns the endpoint off with a flag, and what failed can be resent once it is on", async () => {
  receiver.answer = 410;
  await makeTicket(client);
  await happen();
  await happen();
  expect(receiver.received).toHaveLength(1);
  expect(await listEndpoints(SYSTEM)).toMatchObject([{ isOn: false, failedCount: 2 }]);
  expect(await openFlags(SYSTEM, "webhook")).toMatchObject([
    { message: expect.stringContaining("CRM was turned off") },
  ]);
  expect(await attention(SYSTEM)).toMatchObject({ stoppedWebhooks: 1 });
  await expect(resendDelivery(SYSTEM, (await delivery()).id)).rejects.toThrow("Turn it on first");

  receiver.answer = 200;
  await turnEndpointOn(SYSTEM, endpointId);
  expect(await openFlags(SYSTEM, "webhook")).toEqual([]);
  expect(await resendFailed(SYSTEM, endpointId)).toBe(2);
  await runWebhooks();
  expect(await db.webhookDelivery.groupBy({ by: ["status"] })).toEqual([{ status: "sent" }]);
});

test("an endpoint needs attention once it has failed for an hour, and until it recovers", async () => {
  receiver.answer = 500;
  await happen();
  expect(await attention(SYSTEM)).toMatchObject({ failingWebhooks: 0 });
  setClock(fromNow(2 * HOUR_MS));
  expect(await attention(SYSTEM)).toMatchObject({ failingWebhooks: 1, stoppedWebhooks: 0 });
  receiver.answer = 200;
  await runWebhooks();
  expect(await attention(SYSTEM)).toMatchObject({ failingWebhooks: 0 });
});

test("lasting failure turns it off, unless it takes other messages", async () => {
  receiver.answer = 500;
  await happen();
  receiver.answer = 200;
  await happen();
  receiver.answer = 500;
  await tryForLastTime();
  expect(await listEndpoints(SYSTEM)).toMatchObject([{ isOn: true, failedCount: 1 }]);

  setClock(fromNow(3 * DAY_MS));
  await resendDelivery(SYSTEM, (await delivery()).id);
  await tryForLastTime();
  expect((await openFlags(SYSTEM, "webhook"))[0]?.message).toContain("status 500");
  expect(await listEndpoints(SYSTEM)).toMatchObject([{ isOn: false }]);
});

test("behind a backlog, a test goes first and the oldest message still uses up its tries", async () => {
  setClock("2027-03-08T12:00:00Z");
  receiver.answer = 500;
  await happen();
  await makeTicket(client);
  await queueNewEvents();
  setClock(fromNow(HOUR_MS));
  await sendTest(SYSTEM, endpointId);
  await runWebhooks();
  expect(JSON.parse(receiver.received[1]!.body).type).toBe("test");

  await tryForLastTime();
  expect(await listEndpoints(SYSTEM)).toMatchObject([{ isOn: false, waitingCount: 0 }]);
});

test("a test is tried once, even while the endpoint is off", async () => {
  receiver.answer = 500;
  await happen();
  await turnEndpointOff(SYSTEM, endpointId);
  await sendTest(SYSTEM, endpointId);
  await runWebhooks();
  expect(verified(await secret(), receiver.received[1]!).type).toBe("test");
  const rows = await db.webhookDelivery.findMany({ orderBy: { id: "asc" } });
  expect(rows.map(({ status }) => status)).toEqual(["dropped", "failed"]);
  expect(await openFlags(SYSTEM, "webhook")).toEqual([]);
});

test("a corrected address gets what was waiting at once", async () => {
  receiver.answer = 404;
  await happen();
  const details = { name: null, url: other.url, format: "standard" } as const;
  await editEndpoint(SYSTEM, endpointId, { ...details, types: ["lead.received"] });
  await runWebhooks();
  expect(other.received).toHaveLength(1);
  const records = JSON.stringify([await db.auditEvent.findMany(), await delivery()]);
  expect(records).toContain(other.host);
  expect(records).not.toMatch(new RegExp(`${SECRET_PATH}|whsec_`));
});

test("no redirect is followed, no endless answer is read, and silence ends in time", async () => {
  receiver.answer = (response) => response.writeHead(307, { Location: other.url }).end();
  await happen();
  expect((await delivery()).lastError).toContain("Redirects are not followed");
  expect(other.server.connections).toBe(0);

  const endpoint = await db.webhookEndpoint.findFirstOrThrow();
  receiver.answer = (response) => void response.write("never ending");
  expect(await postDelivery(endpoint, await delivery())).toBeNull();
  receiver.answer = () => {};
  expect(await postDelivery(endpoint, await delivery(), 100)).toEqual({
    reason: "It did not answer within 0.1 seconds.",
  });
});

test("the guard is applied at each connection, to an address and to a name", async () => {
  await connect(other.url);
  env().OUTBOUND_ALLOWED_HOSTS.length = 0;
  await happen();
  const errors = (await db.webhookDelivery.findMany()).map(({ lastError }) => lastError);
  expect(errors).toEqual(Array(2).fill(expect.stringContaining("private network")));
  expect([receiver.server.connections, other.server.connections]).toEqual([0, 0]);
});

test("an endpoint that hangs holds up neither the job nor another endpoint", async () => {
  let release = () => {};
  receiver.answer = (response) => (release = () => response.end());
  await connect(other.url);
  for (const count of [1, 2]) {
    await makeTicket(client);
    await waitFor("the other endpoint", async () => {
      await webhookJobs[0]!.run();
      return (await db.webhookDelivery.count({ where: { status: "sent" } })) === count;
    });
  }
  expect(receiver.received).toHaveLength(1);
  receiver.answer = 200;
  release();
  await waitFor("the rest", async () => {
    return (await db.webhookDelivery.count({ where: { status: "sent" } })) === 4;
  });
});

test("addresses are read as people paste them, and one that cannot work is refused", async () => {
  const read = (url: string, more = {}) =>
    endpointSchema.parse({ url, "on-invoice-paid": "on", ...more });
  expect(read(" Hooks.Example.com/a?b=1\u200b ")).toEqual({
    ...{ name: null, url: "https://hooks.example.com/a?b=1" },
    ...{ format: "standard", types: ["invoice.paid"] },
  });
  expect(() => read("ftp://example.com")).toThrow("web address");
  const check =
    (url: string, more = {}) =>
    () =>
      assertUsable(read(url, more));
  expect(check("https://10.0.0.8/a")).toThrow("add 10.0.0.8:443 to OUTBOUND_ALLOWED_HOSTS");
  expect(check("https://[::ffff:7f00:1]/")).toThrow("private network");
  expect(check("http://example.com/a")).toThrow("Use an https address");
  expect(check("https://hooks.slack.com/services/a")).toThrow("choose Slack message");
  expect(check("https://example.com", { "on-invoice-paid": "" })).toThrow("at least one event");
  await expect(connect(receiver.url)).rejects.toThrow("CRM already has this address");
});

test("only an owner may see or change endpoints", async () => {
  const actor = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
  const operations = [readSecret, replaceSecret, turnEndpointOff, turnEndpointOn, deleteEndpoint];
  for (const operation of [...operations, sendTest, resendFailed, resendDelivery, listEndpoints]) {
    await expect(operation(actor, endpointId)).rejects.toMatchObject({ code: "forbidden" });
  }
});

test("old messages are forgotten, and one that a wrong clock postponed falls due", async () => {
  await happen();
  setClock(fromNow(31 * DAY_MS));
  await makeTicket(client);
  await queueNewEvents();
  await forgetOldWebhooks();
  expect(await db.webhookDelivery.findMany()).toMatchObject([{ status: "queued" }]);
  setClock(fromNow(-3 * HOUR_MS));
  await repairAfterWrongClock();
  await runWebhooks();
  expect(receiver.received).toHaveLength(2);
});

test("a restore does not revive an endpoint that was deleted or given a new secret since", async () => {
  const deletedId = await connect(other.url);
  await connect(`${other.url}/kept`);
  const restore = await backUp();
  await replaceSecret(SYSTEM, endpointId);
  await deleteEndpoint(SYSTEM, deletedId);
  await restore();
  expect((await listEndpoints(SYSTEM)).map(({ isOn }) => isOn)).toEqual([false, false, true]);
  expect(await openFlags(SYSTEM, "webhook")).toHaveLength(2);
});
