import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { documentPdf } from "~/domain/orders/document-pdf.server";
import { orderDetail } from "~/domain/orders/order-detail.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { billingOf } from "~/domain/reports/billing.server";
import { dashboardOf } from "~/domain/reports/dashboard.server";
import { billAfterwards } from "~/domain/sessions/bill-afterwards.server";
import { now, setClock } from "~/platform/clock";
import { db, type DocumentKind, transact, type User } from "~/platform/db/client.server";
import {
  buy,
  checkout,
  configure,
  makeAdmin,
  makeClient,
  order,
  orderByInvoice,
} from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { pdfText } from "../support/pdf";

async function printed(viewer: User, orderId: string, kind: DocumentKind): Promise<string> {
  const { id } = await db.billingDocument.findFirstOrThrow({ where: { orderId, kind } });
  return pdfText(
    (await documentPdf(viewer.staffRole ? asStaff(viewer) : asPerson(viewer), id)).bytes,
  );
}

function withdraw(client: User, orderId: string): Promise<void> {
  return cancelOrder({ actor: asPerson(client), orderId });
}

test("a receipt keeps both parties' details as they were when it was issued", async () => {
  await freshDatabase();
  setClock("2027-03-13T03:00:00Z");
  await configure("billing", { legalName: "Agência Lda", taxId: "PT123" });
  const client = await makeClient({
    firstName: "Ζωή",
    lastName: "Иванова",
    billingAddress: "1 Rue de l’Église\nŁódź",
    timeZone: "Europe/Athens",
  });
  const { id } = await buy(client, "package-starter", { service: "ai-integration" });
  await configure("billing", { legalName: "Renamed Inc" });
  await db.client.update({ where: { id: client.id }, data: { billingName: "Renamed Client" } });

  const receipt = await printed(client, id, "receipt");
  expect(receipt).toContain("Receipt R-00001\nIssued Mar 12, 2027");
  for (const detail of ["Agência Lda", "Tax ID: PT123", "Ζωή Иванова", "l’Église", "Łódź"]) {
    expect(receipt).toContain(detail);
  }
  expect(receipt).toContain("AI Integration consulting\n5h 0m\n$949.05");
  expect(receipt).not.toContain("Renamed");
});

test("an invoice says how to pay until its order is paid or cancelled", async () => {
  await freshDatabase();
  await configure("billing", { invoiceInstructions: "Wire it to account 42." });
  const client = await makeClient();
  const [kept, dropped] = [await order(client, "hours-1"), await order(client, "hours-2")];
  expect(await printed(client, kept, "invoice")).toContain("How to pay\nWire it to account 42.");
  expect((await orderDetail(asPerson(client), kept)).payment).toMatchObject({
    canPayOnline: false,
    instructions: "Wire it to account 42.",
  });

  await markOrderPaid({ actor: SYSTEM, orderId: kept, reference: "WIRE-7" });
  await withdraw(client, dropped);
  expect(await printed(client, kept, "invoice")).toMatch(/INV-00001.*Paid on.*WIRE-7/s);
  expect(await printed(client, dropped, "invoice")).toMatch(/INV-00002.*Nothing is due/s);
  await expect(withdraw(client, kept)).rejects.toThrow("already paid");

  const trial = await buy(client, "hours-1", { testMode: true });
  expect(await printed(client, trial.id, "receipt")).toContain("not valid for accounting");
});

test("an order and its documents are not found by another client", async () => {
  await freshDatabase();
  const [owner, other] = [await makeClient(), await makeClient()];
  const orderId = await order(owner, "hours-1");
  const notFound = { code: "not_found" };

  await expect(orderDetail(asPerson(other), orderId)).rejects.toMatchObject(notFound);
  await expect(withdraw(other, orderId)).rejects.toMatchObject(notFound);
  await expect(printed(other, orderId, "invoice")).rejects.toMatchObject(notFound);
  expect((await billingOf(asPerson(other), other.id, { page: 1 })).orders.rows).toEqual([]);
  expect((await orderDetail(asPerson(owner), orderId)).standing).toBe("awaiting payment");
  expect(await printed(await makeAdmin(), orderId, "invoice")).toContain(owner.email);
});

test("refunds show on the order and lower the total spent", async () => {
  const stripe = await freshShop();
  const client = await makeClient();
  const { id } = await buy(client, "hours-4", { stripe });
  await orderByInvoice(client, "hours-1");
  const paymentId = (await db.payment.findFirstOrThrow()).id;

  await refundPayment({ actor: SYSTEM, paymentId, amountCents: 15_000, reason: "Staff's words" });
  const detail = await orderDetail(asPerson(client), id);
  expect(detail).toMatchObject({
    standing: "partly refunded",
    payment: null,
    transfers: [
      { label: "Online payment", cents: 60_000 },
      { label: "Refund", cents: -15_000, note: "1h 0m removed from your balance" },
    ],
  });
  expect(JSON.stringify(detail)).not.toMatch(/Staff's words|pi_|cs_/);
  expect(await billingOf(asPerson(client), client.id, { status: "open", page: 1 })).toMatchObject({
    spentCents: 45_000,
    openCents: 15_000,
    orderCount: 2,
    orders: { total: 1, rows: [{ standing: "awaiting payment" }] },
  });

  await refundPayment({ actor: SYSTEM, paymentId });
  expect((await orderDetail(asPerson(client), id)).standing).toBe("refunded");
});

test("nobody is asked to pay again while a bank payment is on its way", async () => {
  const stripe = await freshShop();
  const client = await makeClient();
  const orderId = await order(client, "hours-1");
  const checkoutId = await checkout(orderId);
  await stripe.payLater(checkoutId);
  await fulfilCheckout(checkoutId);

  expect(await orderDetail(asPerson(client), orderId)).toMatchObject({
    standing: "processing",
    payment: null,
  });
  expect((await dashboardOf(asPerson(client))).stats.unpaidOrders).toBe(0);

  await stripe.settleDelayed(checkoutId, "failed");
  await fulfilCheckout(checkoutId);
  expect((await orderDetail(asPerson(client), orderId)).payment).toMatchObject({
    canPayOnline: true,
    instructions: null,
  });
  expect((await dashboardOf(asPerson(client))).stats.unpaidOrders).toBe(0);
});

test("a client cannot cancel the bill for work already done", async () => {
  await freshDatabase();
  const client = await makeClient();
  const work = { minutes: 20, priceCents: 5000 };
  const session = await db.consultingSession.create({
    data: {
      ...work,
      clientId: client.id,
      service: "web-development",
      status: "completed",
      billing: "afterwards",
      createdAt: now(),
    },
  });
  const bill = await transact((tx) => billAfterwards(tx, { actor: SYSTEM, session, ...work }));

  await expect(withdraw(client, bill!.id)).rejects.toThrow("cannot be cancelled");
  expect((await orderDetail(asPerson(client), bill!.id)).payment).toMatchObject({
    isPurchase: false,
  });
});

test("an issued invoice keeps its instructions and its date when the settings change", async () => {
  await freshDatabase();
  setClock("2027-03-12T03:00Z");
  const client = await makeClient();
  await configure("billing", { invoiceInstructions: "Pay into account 1111." });
  const orderId = await order(client, "hours-1");
  await configure("billing", { invoiceInstructions: "Pay into account 2222." });
  await configure("site", { timeZone: "Asia/Tokyo" });

  const { documents, payment } = await orderDetail(asPerson(client), orderId);
  const text = await pdfText((await documentPdf(asPerson(client), documents[0]!.id)).bytes);
  expect(text).toMatch(/Issued Mar 11, 2027.*account 1111/s);
  expect(payment?.instructions).toBe("Pay into account 1111.");
});
