import { db } from "~/platform/db/client.server";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { fullName } from "../../basics/format";
import { sum } from "../../basics/numbers";
import { serviceName } from "../../catalog/store.server";
import { documentNumber } from "../../documents/document";
import { soleItem } from "../../orders/item.server";
import { refundedCents } from "../../orders/refund-rules";
import { sessionTitle } from "../../sessions/status";
import { type Batch, csvTable, dollars } from "./table.server";

const REFUNDS = { select: { kind: true, status: true, amountCents: true } } as const;
const NAME = { select: { firstName: true, lastName: true } } as const;
const DOCUMENTS = { select: { series: true, number: true } } as const;

export const orders = csvTable(
  (batch: Batch) =>
    db.order.findMany({
      ...batch,
      include: {
        client: CLIENT_COLUMNS,
        lines: true,
        documents: DOCUMENTS,
        payments: { where: { currency: "usd" }, select: { amountCents: true, refunds: REFUNDS } },
      },
    }),
  {
    "Ordered at": (order) => order.createdAt,
    Email: (order) => labelClient(order.client).email,
    Client: (order) => labelClient(order.client).name,
    Service: (order) => serviceName(soleItem(order).service),
    Product: (order) => soleItem(order).productName,
    Minutes: (order) => soleItem(order).minutes,
    "Price (USD)": (order) => dollars(order.priceCents),
    Status: (order) => order.status,
    Method: (order) => order.method,
    "Paid at": (order) => order.paidAt,
    "Received (USD)": (order) => dollars(sum(order.payments.map(({ amountCents }) => amountCents))),
    "Refunded (USD)": (order) => dollars(sum(order.payments.map(refundedCents))),
    Documents: (order) => order.documents.map(documentNumber).join(" "),
    Test: (order) => order.isTest,
    "Order ID": (order) => order.id,
  },
);

export const payments = csvTable(
  (batch: Batch) =>
    db.payment.findMany({
      ...batch,
      include: {
        refunds: REFUNDS,
        order: { select: { id: true, lines: true, client: CLIENT_COLUMNS } },
      },
    }),
  {
    "Received at": (payment) => payment.receivedAt,
    Email: (payment) => payment.order && labelClient(payment.order.client).email,
    Client: (payment) => payment.order && labelClient(payment.order.client).name,
    Product: (payment) => payment.order && soleItem(payment.order).productName,
    Amount: (payment) => dollars(payment.amountCents),
    Refunded: (payment) => dollars(refundedCents(payment)),
    Net: (payment) => dollars(payment.amountCents - refundedCents(payment)),
    Currency: (payment) => payment.currency.toUpperCase(),
    Method: (payment) => payment.method,
    Reference: (payment) => payment.reference,
    "Stripe payment": (payment) => payment.paymentIntentId,
    "Settles its order": (payment) => payment.settlesOrder,
    Test: (payment) => payment.isTest,
    "Order ID": (payment) => payment.orderId,
    "Payment ID": (payment) => payment.id,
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
    "Price (USD)": (session) => dollars(session.priceCents),
    "Used (USD)": (session) => dollars(session.usedCents),
    "Work note": (session) => session.note,
    "No-show": (session) => session.isNoShow,
    Archived: (session) => session.archivedAt !== null,
    Test: (session) => session.isTest,
    "Order ID": (session) => session.orderId,
    "Session ID": (session) => session.id,
    Staff: ({ staff }) => staff && fullName(staff),
    For: ({ person }) => person && fullName(person),
  },
);
