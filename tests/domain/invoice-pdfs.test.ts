import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { replaceCatalogOnCommit } from "~/domain/catalog/store.server";
import { linkedInvoice } from "~/domain/delivery/by-link.server";
import { contentOf } from "~/domain/documents/document";
import { issueDocument } from "~/domain/documents/issue.server";
import { documentPdf } from "~/domain/orders/document-pdf.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { issueDraft } from "~/domain/receivables/issue.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { setClock } from "~/platform/clock";
import { db, type DocumentKind, transact } from "~/platform/db/client.server";
import { configure, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { fee, taxSiteAt, VAT } from "../support/invoices";
import { draftOfWork, issueInvoice, linkTokenOf } from "../support/invoicing";
import { sell } from "../support/payments";
import { pdfPages } from "../support/pdf";

async function pagesOf(orderId: string, kind: DocumentKind = "invoice"): Promise<string[]> {
  const { id } = await db.billingDocument.findFirstOrThrow({ where: { orderId, kind } });
  return pdfPages((await documentPdf(SYSTEM, id)).bytes);
}

const textOfPdf = async (orderId: string, kind?: DocumentKind) =>
  (await pagesOf(orderId, kind)).join(" ").replaceAll("\n", " ");

test("case 21: three lines of $33.33 at 19% print $19.00 of tax and $118.99", async () => {
  await freshDatabase();
  await taxSiteAt(VAT);
  const lines = ["A", "B", "C"].map((description) => ({ description, unitPriceCents: 3333 }));
  const text = await textOfPdf(
    await issueInvoice(await makeClient(), { lines, poNumber: "PO-7", note: "Thank you" }),
  );
  expect(text).toContain("Description Quantity Unit price Tax Net A 1 $33.33 VAT 19% $33.33");
  expect(text).toContain("Net $99.99 VAT 19% $19.00 Total (USD) $118.99 Note Thank you");
  expect(text).toContain("PO number: PO-7");
});

test("case 25: an issued invoice keeps its text when the service, tax, bank details and formats change", async () => {
  await freshShop();
  const rateId = await taxSiteAt(VAT);
  await configure("billing", { invoiceInstructions: "IBAN OLD" });
  const client = await makeClient({ billingName: "Old Name" });
  const service = "web-development";
  const lines = [
    {
      kind: "hours" as const,
      service,
      description: "Support",
      minutes: 90,
      unitPriceCents: 15_000,
    },
  ];
  const orderId = await issueInvoice(client, { lines });
  const before = await pagesOf(orderId);
  expect(before[0]).toMatch(/Web Development.*VAT 19%.*IBAN OLD/s);

  await transact(async (tx) => {
    await tx.service.update({ where: { id: service }, data: { name: "Renamed" } });
    await tx.taxRate.update({ where: { id: rateId }, data: { name: "Levy", rate: 7000 } });
    await tx.client.update({
      where: { id: client.clientId },
      data: { billingName: "New Name", termsDays: 30 },
    });
    await replaceCatalogOnCommit(tx);
  });
  await configure("billing", { invoiceInstructions: "IBAN NEW", legalName: "New Agency" });
  await configure("formats", { dateOrder: "ymd", paper: "a4" });
  expect(await pagesOf(orderId)).toEqual(before);
});

test("a reverse charge prints its note with both tax IDs", async () => {
  await freshDatabase();
  await configure("billing", { taxId: "DE111" });
  const client = await makeClient({ billingTaxId: "FR222" });
  await db.client.update({
    where: { id: client.clientId },
    data: { taxTreatment: "reverse_charge" },
  });
  expect(await textOfPdf(await issueInvoice(client))).toMatch(
    /Tax \(reverse charge\) \$0.00 .*Reverse charge: .* Supplier's tax ID: DE111 Customer's tax ID: FR222/,
  );
});

test("a card receipt is a whole tax invoice, and its credit note refers to it", async () => {
  const stripe = await freshShop();
  await taxSiteAt(VAT);
  await configure("billing", { taxId: "DE111" });
  const { order, paymentId } = await sell("hours-2", stripe);
  const receipt = await textOfPdf(order.id, "receipt");
  expect(receipt).toContain("This receipt is also your tax invoice.");
  expect(receipt).toContain("Tax ID: DE111");
  expect(receipt).toMatch(
    /1 \$300.00 VAT 19% \$300.00 .*Net \$300.00 VAT 19% \$57.00 Total paid \(USD\) \$357.00/,
  );

  await refundPayment({ actor: SYSTEM, paymentId, amountCents: 11_900 });
  expect(await textOfPdf(order.id, "credit_note")).toMatch(
    /Credit note CN-00001 .*For receipt R-00001 .*Net \$100.00 VAT 19% \$19.00 Total credited \(USD\) \$119.00/,
  );
  expect(await textOfPdf(order.id, "receipt")).toBe(receipt);
});

test("an invoice lists the payments so far, and its receipt each of them", async () => {
  await freshDatabase();
  setClock("2027-03-12T15:00Z");
  const orderId = await issueInvoice(await makeClient());
  await markOrderPaid({ actor: SYSTEM, orderId, amountCents: 40_000, reference: "First" });
  expect(await textOfPdf(orderId)).toContain(
    "Total $1,000.00 Paid on Mar 12, 2027 -$400.00 Amount due (USD) $600.00 How to pay",
  );
  await markOrderPaid({ actor: SYSTEM, orderId });
  expect(await textOfPdf(orderId)).toContain("Amount due (USD) $0.00 Nothing is due.");
  expect(await textOfPdf(orderId, "receipt")).toMatch(
    /For invoice INV-00001 .*\$400.00 paid on .*Reference: First \$600.00 paid on/,
  );
});

test("the timesheet runs over numbered pages under its headings, as it was at issue", async () => {
  await freshDatabase();
  const orderId = await draftOfWork(await makeClient(), 30, (await makeAdmin()).id);
  await transact((tx) => issueDraft(tx, SYSTEM, orderId));
  await db.consultingSession.updateMany({ data: { note: "Changed" } });
  const [first, ...sheets] = await pagesOf(orderId);
  expect(first).toContain("Relaunch\n35h 0m\n$150.00\n$5,250.00");
  expect(sheets).toHaveLength(2);
  sheets.forEach((page, index) =>
    expect(page).toMatch(
      new RegExp(`Page ${index + 2}\n(Timesheet\n)?Date\nWho\nService\nNote\nTime`),
    ),
  );
  expect(sheets[0]).toContain("Mar 2, 2026\nTest Admin\nWeb Development\nTask 1\n1h 10m");
  expect(sheets[1]).toContain("Task 30\n1h 10m\nTotal time\n35h 0m");
});

test("an invoice that was issued without instructions never prints later ones", async () => {
  await freshDatabase();
  const client = await makeClient();
  const orderId = await issueInvoice(client);
  const { id, ...invoice } = await db.billingDocument.findFirstOrThrow({ where: { orderId } });
  await configure("billing", { invoiceInstructions: "IBAN NEW" });
  const bare = await transact(async (tx) => {
    const order = await tx.order.findUniqueOrThrow({ where: { id: orderId } });
    return issueDocument(tx, order, { ...contentOf({ id, ...invoice }), instructions: null });
  });
  expect(pdfPages((await documentPdf(SYSTEM, bare.id)).bytes).join()).not.toMatch(
    /IBAN NEW|How to pay/,
  );
});

test.each([
  ["usd", 49, false],
  ["usd", 50, true],
  ["isk", 1_000_000, false],
])(
  "mail, PDF and link agree on whether %s %i can be paid online",
  async (currency, cents, isOffered) => {
    await freshShop();
    await configure("formats", { currency });
    const orderId = await issueInvoice(await makeClient(), { lines: [fee(cents)] });
    const mail = JSON.stringify(await db.mail.findMany());
    expect([
      mail.includes("pay it online"),
      mail.includes("View and pay"),
      (await textOfPdf(orderId)).includes("Pay online"),
      (await linkedInvoice(await linkTokenOf(orderId)))?.payment?.canPayOnline,
    ]).toEqual(Array(4).fill(isOffered));
  },
);
