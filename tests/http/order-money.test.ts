import { expect, test } from "vitest";
import { addDays } from "~/domain/basics/days";
import { businessDate } from "~/domain/settings/books.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { fee, invoice, standingOf, taxSiteAt, VAT } from "../support/invoices";

test("a bookkeeper records, undoes, credits and writes off, and the client follows it", async () => {
  const site = await freshSite();
  await taxSiteAt(VAT);
  const person = await makeClient();
  const staff = await HttpClient.signedIn(site, await makeAdmin({ staffRole: "bookkeeper" }));
  const client = await HttpClient.signedIn(site, person);
  const orderId = await invoice(person, [fee(60_000), fee(40_000, { description: "Travel" })]);
  const draftId = await invoice(person, [fee(1, { description: "Secret plan" })], {
    intent: "draft",
  });
  const page = `/admin/payments/${orderId}`;
  const post = (dialog: string, fields: Record<string, string>) =>
    staff.post(`${page}/${dialog}`, fields);

  const refused = await post("mark-paid", { amount: "five hundred" });
  expect(refused.status).toBe(400);
  expect(await refused.text()).toMatch(/<details open="">.*value="five hundred"/s);
  await post("mark-paid", { amount: "1,000.00", date: addDays(businessDate(), -30) });
  expect(await standingOf(orderId)).toEqual(["part paid", 19_000]);
  await post(`undo/${(await db.payment.findFirstOrThrow()).id}`, {});
  await post("mark-paid", { amount: "500", reference: "Wire 7" });
  expect(await staff.read("/admin/payments?status=part-paid")).toContain("$690.00 outstanding");
  expect(await client.read(`/consultant/billing/${orderId}`)).toContain("$690.00 to pay");

  const refund = `refund/${(await db.payment.findFirstOrThrow({ where: { undoneAt: null } })).id}`;
  const dialog = await (await staff.fetch(`${page}/${refund}`)).text();
  expect(dialog).toMatch(/name="seenCents" value="69000".*is also forgiven/s);
  expect((await post(refund, { amount: "10", seenCents: "119000" })).status).toBe(400);

  expect(await textOf(await post("credit", { "amount-1": "400.01" }))).toContain(
    "more than was billed",
  );
  expect((await post("credit", { "amount-0": "a lot" })).status).toBe(400);
  await post("credit", { "amount-1": "100", note: "No travel" });
  expect(await standingOf(orderId)).toEqual(["part paid", 57_100]);
  expect((await post("write-off", { seenCents: "69000" })).status).toBe(400);
  await post("write-off", { seenCents: "57100" });
  expect(await staff.read(`${page}/write-off`)).toContain("Nothing is outstanding");
  await post("credit", { intent: "all" });
  expect(await standingOf(orderId)).toEqual(["credited", -50_000]);
  expect(await client.read(`/consultant/billing/${orderId}`)).toContain("Credit note CN-00003");

  expect(await client.read("/consultant/billing")).not.toContain("Secret plan");
  expect((await client.fetch(`/consultant/billing/${draftId}`)).status).toBe(404);
  expect(await (await staff.fetch("/admin/data/export/invoices")).text()).toContain(
    "Number,Client,Issued on,Due on,Net,Tax,Total,Outstanding,Order ID",
  );
  expect(await checkIntegrity()).toEqual([]);
});
