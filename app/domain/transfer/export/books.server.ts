import { db } from "~/platform/db/client.server";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { fullName } from "../../basics/format";
import { siteCurrency } from "../../basics/formats";
import { sum } from "../../basics/numbers";
import { serviceName } from "../../catalog/store.server";
import { documentNumber, NUMBER_COLUMNS } from "../../documents/document";
import { creditsInForce } from "../../orders/books";
import { NOT_A_DRAFT } from "../../orders/books.server";
import { itemOf } from "../../orders/item.server";
import { isInvoiced } from "../../orders/labels";
import { discountOn } from "../../orders/line-discount";
import { isStanding, refundedCents } from "../../orders/refund-rules";
import { NOT_IMPORTED } from "../../sessions/imported";
import { sessionTitle } from "../../sessions/status";
import { type Batch, csvTable, money } from "./table.server";

const REFUNDS = { select: { kind: true, status: true, amountCents: true } } as const;
const NAME = { select: { firstName: true, lastName: true } } as const;
const DOCUMENTS = {
  select: NUMBER_COLUMNS,
  orderBy: [{ kind: "asc" as const }, { id: "asc" as const }],
};

export const orders = csvTable(
  (batch: Batch) =>
    db.order.findMany({
      ...batch,
      where: { ...batch.where, ...NOT_A_DRAFT },
      include: {
        client: CLIENT_COLUMNS,
        lines: true,
        documents: DOCUMENTS,
        credits: true,
        payments: {
          where: { currency: siteCurrency(), undoneAt: null },
          select: { amountCents: true, refunds: REFUNDS },
        },
      },
    }),
  {
    "Ordered at": (order) => order.createdAt,
    Email: (order) => labelClient(order.client).email,
    Client: (order) => labelClient(order.client).name,
    Service: ({ lines }) =>
      [...new Set(lines.flatMap(({ service }) => service ?? []))].map(serviceName).join(", "),
    Product: (order) => itemOf(order).productName,
    Minutes: (order) => itemOf(order).minutes,
    "Price (currency)": (order) => money(order.priceCents),
    Status: (order) => order.status,
    Method: (order) => order.method,
    "Paid at": (order) => order.paidAt,
    "Received (currency)": (order) =>
      money(sum(order.payments.map(({ amountCents }) => amountCents))),
    "Refunded (currency)": (order) => money(sum(order.payments.map(refundedCents))),
    Documents: (order) => order.documents.map(documentNumber).join(" "),
    Test: (order) => order.isTest,
    "Order ID": (order) => order.id,
    "Net (currency)": (order) => money(order.priceCents - order.taxCents),
    "Tax (currency)": (order) => money(order.taxCents),
    "Credited (currency)": (order) =>
      money(sum(creditsInForce(order).map(({ totalCents }) => totalCents))),
    "Outstanding (currency)": (order) =>
      money(isInvoiced(order) || order.status === "paid" ? order.outstandingCents : 0),
    "Discount code": ({ lines }) => discountOn(lines)?.code ?? null,
    "Discount (currency)": ({ lines }) => money(discountOn(lines)?.cents ?? 0),
  },
);

export const payments = csvTable(
  (batch: Batch) =>
    db.payment.findMany({
      ...batch,
      where: { ...batch.where, undoneAt: null },
      include: {
        refunds: true,
        taxCorrections: true,
        order: { select: { origin: true, lines: true, client: CLIENT_COLUMNS } },
      },
    }),
  {
    "Received at": (payment) => payment.receivedAt,
    Email: (payment) => payment.order && labelClient(payment.order.client).email,
    Client: (payment) => payment.order && labelClient(payment.order.client).name,
    Product: (payment) => payment.order && itemOf(payment.order).productName,
    Amount: (payment) => money(payment.amountCents, payment.currency),
    Refunded: (payment) => money(refundedCents(payment), payment.currency),
    Net: (payment) => money(payment.amountCents - refundedCents(payment), payment.currency),
    Currency: (payment) => payment.currency.toUpperCase(),
    Method: (payment) => payment.method,
    Reference: (payment) => payment.reference,
    "Stripe payment": (payment) => payment.paymentIntentId,
    "Settles its order": (payment) => payment.settlesOrder,
    Test: (payment) => payment.isTest,
    "Order ID": (payment) => payment.orderId,
    "Payment ID": (payment) => payment.id,
    Tax: (payment) => money(payment.taxCents, payment.currency),
    "Tax refunded": ({ refunds, currency }) =>
      money(sum(refunds.filter(isStanding).map(({ taxCents }) => taxCents)), currency),
    "Tax corrected": ({ taxCorrections, currency }) =>
      money(sum(taxCorrections.map(({ taxCents }) => taxCents)), currency),
  },
);

export const ledger = csvTable(
  (batch: Batch<number>) =>
    db.ledgerEntry.findMany({
      ...batch,
      include: { lot: { select: { service: true, isTest: true, client: CLIENT_COLUMNS } } },
    }),
  {
    Entry: (entry) => entry.id,
    "Posted at": (entry) => entry.createdAt,
    Email: (entry) => labelClient(entry.lot.client).email,
    Client: (entry) => labelClient(entry.lot.client).name,
    Service: (entry) => serviceName(entry.lot.service),
    Kind: (entry) => entry.kind,
    "Total minutes": (entry) => entry.totalDelta,
    "Used minutes": (entry) => entry.usedDelta,
    "Reserved minutes": (entry) => entry.reservedDelta,
    "Available minutes": (entry) => entry.totalDelta - entry.usedDelta - entry.reservedDelta,
    Reason: (entry) => entry.reason,
    By: (entry) => entry.actorLabel,
    Test: (entry) => entry.lot.isTest,
    "Lot ID": (entry) => entry.lotId,
    "Session ID": (entry) => entry.sessionId,
    "Client ID": (entry) => entry.clientId,
    "Pair ID": (entry) => entry.pairId,
  },
);

export const sessions = csvTable(
  (batch: Batch) =>
    db.consultingSession.findMany({
      ...batch,
      where: { ...batch.where, ...NOT_IMPORTED },
      include: { client: CLIENT_COLUMNS, staff: NAME, person: NAME },
    }),
  {
    "Created at": (session) => session.createdAt,
    Email: (session) => labelClient(session.client).email,
    Client: (session) => labelClient(session.client).name,
    Service: (session) => serviceName(session.service),
    Session: sessionTitle,
    Status: (session) => session.status,
    Billing: (session) => session.billing,
    "Starts at": (session) => session.startsAt,
    "Finished at": (session) => session.finishedAt,
    Minutes: (session) => session.minutes,
    "Used minutes": (session) => session.usedMinutes,
    "Price (currency)": (session) => money(session.priceCents),
    "Used (currency)": (session) => money(session.usedCents),
    "Work note": (session) => session.note,
    "No-show": (session) => session.isNoShow,
    Archived: (session) => session.archivedAt !== null,
    Test: (session) => session.isTest,
    "Order ID": (session) => session.orderId,
    "Session ID": (session) => session.id,
    Staff: ({ staff }) => staff && fullName(staff),
    For: ({ person }) => person && fullName(person),
    "Work date": (session) => session.workedOn,
  },
);
