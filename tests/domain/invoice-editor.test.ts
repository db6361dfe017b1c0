import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { openEditor } from "~/domain/invoice-editor/editor.server";
import { issueReviewed, reviewDraft } from "~/domain/invoice-editor/review.server";
import { invoiceSchema } from "~/domain/invoice-editor/schema.server";
import type { LineInput } from "~/domain/orders/lines";
import { orderFacts } from "~/domain/orders/mails.server";
import { fromNow } from "~/platform/clock";
import { db, type TaxTreatment, type User } from "~/platform/db/client.server";
import { makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { fee, hours, invoice, taxSiteAt, VAT } from "../support/invoices";

const actor = SYSTEM;

const treat = ({ clientId }: User, taxTreatment: TaxTreatment) =>
  db.client.update({ where: { id: clientId }, data: { taxTreatment } });

test("a draft is not issued with other words about tax than its preview had", async () => {
  await freshDatabase();
  const client = await makeClient();
  await treat(client, "exempt");
  const orderId = await invoice(client, [fee(10_000)], { intent: "draft" });
  await treat(client, "reverse_charge");
  const { shown } = await reviewDraft(actor, orderId);
  await expect(issueReviewed({ actor, orderId, shown })).rejects.toThrow(
    "The tax has changed since this draft was saved. Save it again",
  );
  await invoice(client, [fee(10_000)], { intent: "draft", orderId });
  expect(await issueReviewed({ ...(await reviewDraft(actor, orderId)), actor })).toBe("INV-00001");
});

test("a duplicate takes the client's rate, unless its own was chosen and is still in use", async () => {
  await freshDatabase();
  const client = await makeClient();
  const beforeRates = await invoice(client, [fee(100)]);
  const old = await taxSiteAt({ name: "Old", rate: 16_000 });
  const archived = await invoice(client, [fee(100)]);
  const untaxed = await invoice(client, [fee(100, { tax: null })]);
  await treat(client, "exempt");
  const exempt = await invoice(client, [fee(100)]);
  await treat(client, "taxed");
  const reduced = await taxSiteAt({ name: "Reduced", rate: 7000 });
  const chosen = await invoice(client, [fee(100)]);
  const usual = await taxSiteAt(VAT);
  await db.taxRate.update({ where: { id: old }, data: { archivedAt: fromNow(1000) } });

  const taxes = [];
  for (const from of [beforeRates, archived, exempt, untaxed, chosen]) {
    taxes.push((await openEditor(actor, { from })).saved["lines[0].tax"]);
  }
  expect(taxes).toEqual([usual, usual, usual, "", reduced]);
});

test("1.125 is a decimal from a program, is queried from a person, and saves again as shown", async () => {
  const read = (quantity: unknown, sender: "person" | "program") => {
    const lines = [{ description: "Fee", unitPrice: "8", quantity }];
    const { data, error } = invoiceSchema({}, sender).safeParse({ lines });
    return data?.lines[0]?.quantity ?? error?.issues[0]?.message;
  };
  expect(read("1.125", "program")).toBe(1125);
  expect(read("1,125", "program")).toContain("Write 1125 or 1.1250");
  expect(read("1.125", "person")).toContain("Write 1125 or 1.1250");

  await freshDatabase();
  const lines = [fee(800, { quantity: 1125 })];
  const orderId = await invoice(await makeClient(), lines, { intent: "draft" });
  const { saved } = await openEditor(actor, { orderId });
  expect(read(saved["lines[0].quantity"], "person")).toBe(1125);
});

test("hours without a service are queried, and only an untouched line is left out", () => {
  const read = (quantity: string) =>
    invoiceSchema({}, "person").safeParse({
      lines: [
        { description: "Fee", unitPrice: "8" },
        { kind: "hours", quantity },
      ],
    });
  expect(read("10").error?.issues[0]?.message).toBe("Line 2: choose a service for these hours.");
  expect(read("1").data?.lines).toHaveLength(1);
});

test("mail names a service or a time only where it holds for the whole invoice", async () => {
  await freshDatabase();
  const client = await makeClient();
  const labelsFor = async (...lines: LineInput[]) => {
    const order = await db.order.findUniqueOrThrow({ where: { id: await invoice(client, lines) } });
    return (await orderFacts(db, order)).map(([label]) => label).join();
  };
  expect(await labelsFor(hours(2), fee(50_000))).toBe("Item,Total");
  expect(await labelsFor(hours(2), hours(1, { service: "crm-solutions" }))).toBe("Item,Time,Total");
  expect(await labelsFor(hours(2), fee(-500, { kind: "discount" }))).toBe(
    "Service,Item,Time,Total",
  );
});
