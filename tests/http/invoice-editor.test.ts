import { afterAll, beforeAll, expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { db } from "~/platform/db/client.server";
import { stripeClient } from "~/platform/stripe.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { taxSiteAt, VAT } from "../support/invoices";
import { draftOfWork, issueInvoice, linkTokenOf } from "../support/invoicing";
import { pdfText } from "../support/pdf";
import { formsIn } from "../support/release/markup";

const NEW = "/admin/invoices/new";
let site: Site;
let owner: HttpClient;

beforeAll(async () => {
  site = await startSite();
  owner = await HttpClient.signedIn(site, await makeAdmin());
});
afterAll(() => site.close());

const line = (slot: number, fields: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [`lines[${slot}].${name}`, value]),
  );
const fee = (slot: number, unitPrice = "100") =>
  line(slot, { description: `Fee ${slot}`, quantity: "1", unitPrice });
const placeOf = (response: Response) =>
  response.headers.get("Location") ?? `status ${response.status}`;
function idIn(response: Response): string {
  expect(response.status).toBe(303);
  return placeOf(response).split("/")[3]!;
}
const linesOf = (orderId: string) =>
  db.orderLine.findMany({ where: { orderId }, orderBy: { position: "asc" } });

/** What a browser would post for a page's form, which is told by one of its fields. */
async function fieldsOn(page: Response | string, field = "rows"): Promise<Record<string, string>> {
  const html = await (typeof page === "string" ? await owner.fetch(page) : page).text();
  const { fields } = formsIn(html, "").find((form) => field in form.fields)!;
  const sent = Object.entries(fields).filter(
    ([name, value]) => name !== "change" && value !== null,
  );
  return Object.fromEntries(sent) as Record<string, string>;
}

test("an owner sets the numbering and the reminders", async () => {
  const path = "/admin/settings/invoices";
  expect(
    (await owner.post(path, { intent: "numbering", prefix: "CN-", nextNumber: "7" })).status,
  ).toBe(400);
  expect(
    (await owner.post(path, { intent: "numbering", prefix: "A-", nextNumber: "700" })).status,
  ).toBe(303);
  expect((await owner.post(path, { intent: "reminders", reminderDays: "soon" })).status).toBe(400);
  expect((await owner.post(path, { intent: "reminders", reminderDays: "10, 3" })).status).toBe(303);
  expect(await owner.read(path)).toMatch(
    /The next invoice will be A-00700 .*Reminders go out 3 and 10 days/,
  );
});

test("the fixed post issues an invoice, and a bad one keeps what was typed and changes nothing", async () => {
  const { email: client, clientId } = await makeClient();
  await taxSiteAt(VAT);
  const refusals: [Record<string, string>, string][] = [
    [{}, "An invoice needs at least one line."],
    [fee(0, "-5"), "The total cannot be negative"],
    [fee(0, "1.200"), "Line 1: the price could mean 1200 or 1.2"],
    [
      { ...fee(0), ...line(3, { description: "" }), ...fee(7), "lines[7].tax": "Other" },
      "Line 3: that tax rate is not in use",
    ],
    [{ ...fee(0), dueOn: "2020-01-01" }, "The due date cannot be before the issue date"],
    [{ ...fee(0), client: "nobody@example.com" }, "No client has the address"],
    [
      { ...fee(0), lines: "x", "lines[0].constructor": "x", "lines[0].quantity": "0" },
      "must be more than zero",
    ],
  ];
  for (const [fields, message] of refusals) {
    const response = await owner.post(NEW, { client, intent: "issue", ...fields });
    expect(response.status).toBe(400);
    expect(await textOf(response.clone())).toContain(message);
    if ("lines[0].description" in fields)
      expect(await fieldsOn(response)).toMatchObject({ "lines[0].description": "Fee 0" });
  }
  expect(await db.order.count({ where: { clientId } })).toBe(0);

  const lines = {
    ...line(0, { description: "Design", quantity: "2,5", unitPrice: "1.200,50", tax: "vat" }),
    ...fee(1, "-1.25"),
    "lines[1].tax": "",
  };
  const orderId = idIn(await owner.post(NEW, { client, intent: "issue", ...lines }));
  expect(await db.order.findUnique({ where: { id: orderId } })).toMatchObject({
    status: "open",
    priceCents: 357_024,
  });
  expect(await linesOf(orderId)).toMatchObject([
    { kind: "fee", netCents: 300_125 },
    { kind: "discount", taxRateId: null },
  ]);

  const edit = await owner.post(`/admin/invoices/${orderId}`, { intent: "draft", ...fee(0) });
  expect([edit.status, await textOf(edit)]).toEqual([
    400,
    expect.stringContaining("has been issued, so it cannot be changed"),
  ]);
  expect(await fieldsOn(`${NEW}?from=${orderId}`)).toMatchObject({
    client: clientId,
    "lines[0].quantity": "2.5",
    "lines[1].kind": "discount",
    "lines[1].unitPrice": "1.25",
  });
  expect(placeOf(await owner.fetch("/admin/invoices"))).toMatch(/^\/admin\/payments/);
});

test("without script, lines are added and removed, and a draft is issued only as it was shown", async () => {
  const { clientId } = await makeClient();
  const page = `${NEW}?client=${clientId}`;
  const change = async (fields: Record<string, string>, button: string) =>
    fieldsOn(await owner.post(page, { ...fields, change: button }));
  let fields = await change(
    { ...(await fieldsOn(page)), ...fee(0, "half typed"), note: "Thanks" },
    "add hours",
  );
  fields = await change(
    { ...fields, ...line(1, { service: "web-development", quantity: "1:10" }) },
    "add discount",
  );
  expect(fields["lines[0].unitPrice"]).toBe("half typed");
  fields = await change({ ...fields, "lines[2].unitPrice": "25" }, "remove 0");
  expect(await db.order.count({ where: { clientId } })).toBe(0);

  const saved = await owner.post(page, { ...fields, intent: "review" });
  const [orderId, review] = [idIn(saved), placeOf(saved)];
  expect(await linesOf(orderId)).toMatchObject([
    { kind: "hours", minutes: 70, netCents: 17_500 },
    { kind: "discount", netCents: -2500 },
  ]);
  expect(await owner.read(review)).toMatch(/Thanks.*This cannot be undone/);
  const preview = await owner.fetch(`/admin/invoices/${orderId}/preview.pdf`);
  expect(await pdfText(new Uint8Array(await preview.arrayBuffer()))).toContain("Draft invoice");

  const editor = `/admin/invoices/${orderId}`;
  const [opened, shown] = [await fieldsOn(editor), await fieldsOn(review, "shown")];
  expect(
    placeOf(
      await owner.post(editor, {
        ...opened,
        "lines[0].service": "any",
        "lines[0].unitPrice": "100",
      }),
    ),
  ).toBe(editor);
  const stale = await owner.post(editor, { ...opened, poNumber: "PO-1" });
  expect(await textOf(stale.clone())).toContain("This was changed elsewhere");
  expect(placeOf(await owner.post(editor, await fieldsOn(stale)))).toBe(editor);
  expect(await textOf(await owner.post(review, shown))).toContain("has changed since it was shown");

  const again = await fieldsOn(review, "shown");
  const answers = await Promise.all([owner.post(review, again), owner.post(review, again)]);
  expect(answers.map(placeOf)).toEqual(Array(2).fill(`/admin/payments/${orderId}`));
  expect(await db.billingDocument.findMany({ where: { orderId } })).toMatchObject([
    { poNumber: "PO-1" },
  ]);
});

test("logged work keeps its time in the editor, and is freed when its draft is deleted", async () => {
  const orderId = await draftOfWork(await makeClient(), 2);
  const editor = `/admin/invoices/${orderId}`;
  const { hasTimesheet, ...fields } = await fieldsOn(editor);
  expect([hasTimesheet, fields["lines[0].quantity"]]).toEqual(["on", "2:20"]);
  expect(await textOf(await owner.post(editor, { ...fields, "lines[0].quantity": "9" }))).toContain(
    "holds 2h 20m of logged work",
  );
  await owner.post(editor, { ...fields, "lines[0].unitPrice": "90" });
  expect(await linesOf(orderId)).toMatchObject([{ minutes: 140, netCents: 21_000 }]);
  expect(await db.order.findUnique({ where: { id: orderId } })).toMatchObject({
    hasTimesheet: false,
  });
  expect((await owner.post(editor, { intent: "delete" })).status).toBe(303);
  expect(await db.uncoveredWork.count({ where: { fate: "unbilled" } })).toBe(2);
});

test("accounts payable reads and pays what is outstanding by the mailed link, which is never logged", async () => {
  const client = await makeClient();
  const orderId = await issueInvoice(client, {
    lines: [{ description: "Audit", unitPriceCents: 100_000, tax: null }],
  });
  await markOrderPaid({ actor: SYSTEM, orderId, amountCents: 40_000 });
  const link = linkIn(await site.mailTo(client.email, /^Invoice/));
  const payer = new HttpClient(site);
  const events = await db.event.count();
  const page = await payer.fetch(link);
  expect(page.headers.get("Cache-Control")).toBe("no-store");
  expect(await page.clone().text()).toContain('content="noindex"');
  expect(await textOf(page)).toContain("Pay $600.00 by Card");
  const pdf = await payer.fetch(link.replace("?", ".pdf?"));
  expect([pdf.headers.get("Content-Type"), pdf.headers.get("X-Robots-Tag")]).toEqual([
    "application/pdf",
    "noindex",
  ]);
  expect([await db.event.count(), await db.paymentAttempt.count({ where: { orderId } })]).toEqual([
    events,
    0,
  ]);

  const checkoutUrl = placeOf(await payer.post(link));
  const id = (
    await db.paymentAttempt.findFirstOrThrow({ where: { checkoutUrl, amountCents: 60_000 } })
  ).checkoutSessionId!;
  const { success_url } = await (await stripeClient()).v1.checkout.sessions.retrieve(id);
  const back = success_url!.replace("{CHECKOUT_SESSION_ID}", id);
  expect(await payer.read(back)).toContain("nothing was charged");
  await site.stripe.payLater(id);
  expect(await payer.read(back)).toContain("Your bank has yet to confirm it");
  expect(await payer.read(link)).not.toContain("by Card");
  await site.stripe.settleDelayed(id, "succeeded");
  expect(await payer.read(placeOf(await payer.fetch(back)))).toContain("Paid in full");
  expect(await textOf(await payer.post(link))).toContain("already paid");
  expect(site.server.output()).not.toContain(link.split(".").at(-1));
});

test("staff send an invoice again, pause its reminders, and renew and revoke its link", async () => {
  const client = await makeClient();
  const orderId = await issueInvoice(client);
  const page = `/admin/payments/${orderId}`;
  const press = async (intent: string) => owner.read(placeOf(await owner.post(page, { intent })));
  const open = async (token: string) =>
    (await new HttpClient(site).fetch(`/invoice?token=${token}`)).status;
  const first = await linkTokenOf(orderId);
  expect(await press("send-again")).toContain(`on its way to ${client.email}`);
  expect(await press("pause-reminders")).toContain("Resume Reminders");
  expect(await press("resume-reminders")).toContain("The next goes out on");
  await press("issue-link");
  const second = await linkTokenOf(orderId);
  expect([await open(first), await open(second)]).toEqual([404, 200]);
  expect(await press("revoke-link")).toContain("Create Link");
  expect(await open(second)).toBe(404);

  const tries = await Promise.all(
    Array.from(
      { length: 120 },
      async () => (await new HttpClient(site).fetch(`/invoice.pdf?token=${second}`)).status,
    ),
  );
  expect(new Set(tries)).toEqual(new Set([404, 429]));
});
