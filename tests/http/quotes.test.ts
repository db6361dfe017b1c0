import { expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { fee } from "../support/invoices";
import { pdfText } from "../support/pdf";
import { accept, draftBillOf, makeLead, quoteToken, sentQuote } from "../support/quotes";
import { formsIn } from "../support/release/markup";

const LINE = { "lines[0].description": "Audit", "lines[0].unitPrice": "1,000" };
const placeOf = (response: Response) =>
  response.headers.get("Location") ?? `status ${response.status}`;

/** What a browser would post for a page's form, which is told by one of its fields. */
async function fieldsOn(who: HttpClient, path: string, field: string) {
  const forms = formsIn(await (await who.fetch(path)).text(), "");
  const { fields, intent = "" } = forms.find((form) => field in form.fields)!;
  const sent = Object.entries(fields).filter(
    ([name, value]) => name !== "change" && value !== null,
  );
  return { ...Object.fromEntries(sent), intent } as Record<string, string>;
}

test("a quote is written, sent, declined, revised and withdrawn by its forms", async () => {
  const site = await freshSite();
  const owner = await HttpClient.signedIn(site, await makeAdmin());
  const client = await makeClient();
  const form = { client: client.email, ...LINE };
  for (const [change, message] of [
    [{ depositPercent: "100" }, "Deposit must be a whole number from 1 to 99"],
    [{ expiresOn: "2020-01-01" }, "A quote must be valid until today"],
    [{ "lines[0].description": "", "lines[0].unitPrice": "" }, "A quote needs at least one line"],
    [{ client: "nobody@example.com" }, "No client has the address"],
  ] as const) {
    const refused = await owner.post("/admin/quotes/new", { ...form, ...change });
    expect([refused.status, await textOf(refused)]).toEqual([
      400,
      expect.stringContaining(message),
    ]);
  }
  const path = placeOf(await owner.post("/admin/quotes/new", { ...form, depositPercent: "25 %" }));
  expect(await pdfText((await owner.fetch(`${path}/quote.pdf`)).body as never)).toContain(
    "Not yet sent",
  );
  await owner.post(path, { ...LINE, note: "Six weeks" });
  const sending = await fieldsOn(owner, `${path}?view=preview`, "shown");
  const clicks = await Promise.all([owner.post(path, sending), owner.post(path, sending)]);
  expect(clicks.map(placeOf)).toEqual([path, path]);
  expect(placeOf(await owner.post(path, { intent: "resend" }))).toBe(path);
  expect(await db.mail.count({ where: { recipient: client.email } })).toBe(2);

  const visitor = new HttpClient(site);
  const token = await quoteToken(path.split("/")[3]!);
  const link = `/quote/view?token=${token}`;
  const events = await db.auditEvent.count();
  expect(await visitor.read(`${link}&intent=accept&name=A`)).toMatch(
    /Six weeks.*25% \(\$250\.00\)/,
  );
  expect((await visitor.fetch(`/quote/view.pdf?token=${token}`)).status).toBe(200);
  expect((await visitor.fetch(`${link}x`)).status).toBe(404);
  expect((await visitor.post(link, { intent: "accept", name: " " })).status).toBe(400);
  expect(await db.auditEvent.count()).toBe(events);
  expect(await (await HttpClient.signedIn(site, client)).read("/consultant")).toContain(
    "1 quote to answer",
  );
  await visitor.post(link, { intent: "decline", reason: "<b>Later</b>" });
  expect(await owner.read(path)).toContain("<b>Later</b>");

  const revising = `/admin/quotes/new?revises=${path.split("/")[3]}`;
  const revise = async () =>
    placeOf(
      await owner.post(revising, { ...(await fieldsOn(owner, revising, "rows")), intent: "draft" }),
    );
  expect(placeOf(await owner.post(await revise(), { intent: "delete" }))).toBe("/admin/quotes");
  const next = await revise();
  await owner.post(next, await fieldsOn(owner, `${next}?view=preview`, "shown"));
  await owner.post(next, { intent: "withdraw" });
  expect(await owner.read("/admin/quotes")).toMatch(/Q-00002.*Withdrawn.*Q-00001.*Replaced/);
});

test("a bookkeeper records an acceptance and invoices it, and a duplicate must be confirmed", async () => {
  const site = await freshSite();
  const staff = await HttpClient.signedIn(site, await makeAdmin({ staffRole: "bookkeeper" }));
  const id = await sentQuote({ client: (await makeClient()).id }, [fee(100_000)]);
  const path = `/admin/quotes/${id}`;
  const issue = async (editor: string, more = {}) =>
    staff.post(`${editor}/issue`, {
      ...(await fieldsOn(staff, `${editor}/issue`, "shown")),
      ...more,
    });
  await staff.post(path, { intent: "accept", name: "Ada Buyer" });
  expect(await staff.read("/admin")).toContain("Accepted quotes to invoice");

  const deposit = { intent: "deposit", replaces: await draftBillOf(id) };
  expect((await staff.post(path, { ...deposit, percent: "10", amount: "100" })).status).toBe(400);
  const first = placeOf(await staff.post(path, { ...deposit, amount: "$600" }));
  // Saving a draft in the editor keeps it tied to its quote.
  await staff.post(first, { ...(await fieldsOn(staff, first, "rows")), intent: "draft" });
  await issue(first);
  await issue(placeOf(await staff.post(path, { intent: "bill" })));
  expect(await staff.read(path)).toContain("$1,000.00 of $1,000.00 is invoiced");

  const duplicating = `/admin/invoices/new?from=${first.split("/")[3]}`;
  const fields = await fieldsOn(staff, duplicating, "rows");
  const duplicate = placeOf(await staff.post(duplicating, { ...fields, intent: "draft" }));
  expect(await textOf(await issue(duplicate))).toMatch(
    /\$600\.00 more than was quoted.*Tick the box/,
  );
  expect((await issue(duplicate, { mayExceedQuote: "on" })).status).toBe(303);

  const other = await accept(await sentQuote({ client: (await makeClient()).id }, [fee(100)]));
  await staff.post(`/admin/quotes/${other}`, { intent: "close" });
  expect(await staff.read("/admin")).not.toContain("Accepted quotes to invoice");
});

test("a consultant who marks a lead won is led to convert it, and sees no prices", async () => {
  const site = await freshSite();
  const staff = await HttpClient.signedIn(site, await makeAdmin({ staffRole: "consultant" }));
  const lead = await makeLead({ message: "We need a shop." });
  await sentQuote({ lead }, [fee(123_456)]);
  const path = `/admin/leads/${lead}`;
  expect(await staff.read(`${path}/delete`)).toContain("The quotes written for it are deleted too");
  expect(placeOf(await staff.post(path, { status: "won", notes: "" }))).toBe(path);
  const page = await (await staff.fetch(path)).text();
  expect(page).toContain("Create the Client");
  expect(page).not.toMatch(/123456|1,234\.56|Q-00001/);

  const client = placeOf(await staff.post(path, await fieldsOn(staff, path, "invite")));
  const file = await staff.read(client);
  expect(file).toContain("We need a shop.");
  expect(file).not.toContain("Q-00001");
  await site.mailTo("visitor@example.com", /Set your password/);
});
