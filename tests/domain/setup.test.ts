import { expect, onTestFinished, test } from "vitest";
import { asStaff, SYSTEM } from "~/domain/access/principal";
import { saveScheduling } from "~/domain/calendars/availability.server";
import { setupChecklist, waiveLine } from "~/domain/setup/checklist.server";
import { sendTestMail } from "~/domain/setup/test-mail.server";
import { ticketCategories, ticketServiceName } from "~/domain/tickets/services.server";
import { queryChannel } from "~/internals/prisma/serial-adapter.server";
import { db } from "~/platform/db/client.server";
import { buy, configure, makeAdmin, makeClient, setRates } from "../../sandbox/samples/factories";
import { startMailbox } from "../../sandbox/stand-ins/smtp";
import { freshDatabase, freshShop } from "../support/domain";
import { book } from "../support/sessions";

async function idsThatAre(state: string): Promise<string[]> {
  const { lines } = (await setupChecklist(SYSTEM, { evenIfDone: true }))!;
  return lines.filter((line) => line.state === state).map(({ id }) => id);
}

test("each line follows the data", async () => {
  await freshDatabase({ APP_URL: "https://example.com" });
  expect(await idsThatAre("done")).toEqual([]);

  await configure("site", { name: "Larkfield", email: "studio@example.org" });
  expect((await setupChecklist(SYSTEM))!.lines[0]).toMatchObject({
    state: "open",
    detail: "The site still shows the sample phone and address.",
  });
  await configure("site", { phone: "(312) 555-0142", address: "Chicago" });
  await setRates({ "web-development": 9900 });
  await saveScheduling(asStaff(await makeAdmin()), { bufferMinutes: 15 });
  await configure("billing", { legalName: "Larkfield LLC" });
  expect(await idsThatAre("done")).toEqual(["details", "catalog", "hours"]);
  await configure("billing", { invoiceInstructions: "Pay to account 1234." });
  expect(await idsThatAre("done")).toContain("billing");
});

test("a site with real history is not asked for what it evidently has", async () => {
  await freshShop();
  const client = await makeClient();
  await buy(client, "hours-2");
  await book(client, 30);
  expect(await idsThatAre("done")).toEqual(["catalog", "hours", "billing"]);
  expect(await setupChecklist(SYSTEM)).toMatchObject({ isTrading: true });
});

test("trying the shop with a test key is no trade", async () => {
  const stripe = await freshShop();
  await buy(await makeClient(), "hours-2", { stripe });
  expect(await idsThatAre("done")).toEqual([]);
  expect(await setupChecklist(SYSTEM)).toMatchObject({ isTrading: false });
});

test("a finished list costs no query, and comes back when a line is taken back", async () => {
  await freshDatabase();
  await setRates({ "web-development": 9900 });
  for (const id of await idsThatAre("open")) await waiveLine(SYSTEM, { id, isWaived: true });

  let queries = 0;
  const count = () => (queries += 1);
  queryChannel.subscribe(count);
  expect(await setupChecklist(SYSTEM)).toBeNull();
  queryChannel.unsubscribe(count);
  expect(queries).toBe(0);

  await waiveLine(SYSTEM, { id: "stripe", isWaived: false });
  expect(await setupChecklist(SYSTEM)).not.toBeNull();
  expect(await idsThatAre("open")).toEqual(["stripe"]);
  await expect(waiveLine(SYSTEM, { id: "made-up", isWaived: true })).rejects.toThrow("not found");
});

test("only an owner has the list", async () => {
  await freshDatabase();
  const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
  expect(await setupChecklist(bookkeeper, { evenIfDone: true })).toBeNull();
  await expect(waiveLine(bookkeeper, { id: "stripe", isWaived: true })).rejects.toThrow();
});

test("portal-only mode asks only about the texts that are still shown", async () => {
  await freshDatabase();
  const texts = async () => (await idsThatAre("open")).filter((id) => id.startsWith("text-"));
  expect(await texts()).toEqual(
    expect.arrayContaining(["text-home", "text-service", "text-study"]),
  );
  await configure("website", { mode: "shop" });
  expect(await texts()).toEqual(
    ["company", "frame", "consult", "terms", "privacy"].map((id) => `text-${id}`),
  );
  expect(ticketCategories().map(({ label }) => label)).toEqual(["Services", "Support & Other"]);
  expect(ticketServiceName(ticketCategories()[0]!.services[0]!.value)).toBe("Web Development");
  expect(ticketServiceName("web-development")).toBe("web-development");
});

test("the test message reports the mail server's own answer, and a double click sends one", async () => {
  const mailbox = await startMailbox();
  onTestFinished(() => mailbox.close());
  await freshDatabase({ SMTP_URL: mailbox.url });
  const owner = await makeAdmin();
  const actor = { ...asStaff(owner), submissionKey: "one-click" };

  mailbox.refusals.DATA = "554 Sender not verified";
  await expect(sendTestMail(actor, owner)).rejects.toThrow("Sender not verified");
  expect(await db.mail.count()).toBe(0);
  expect(await idsThatAre("open")).toContain("mail");

  mailbox.refusals = {};
  await Promise.all([sendTestMail(actor, owner), sendTestMail(actor, owner)]);
  await sendTestMail(actor, owner);
  expect(mailbox.received.map(({ recipients }) => recipients)).toEqual([[owner.email]]);
  expect(await idsThatAre("done")).toContain("mail");

  await db.mail.deleteMany();
  expect(await idsThatAre("done")).toContain("mail");
});
