import { db, type Payment, type Refund } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { found } from "../basics/errors";
import { formatHours } from "../basics/format";
import type { Party } from "../documents/document";
import { type Account, accountOf } from "./account";
import { orderScope } from "./books.server";
import { clientsObstacle } from "./cancel.server";
import { type CardNotice, cardNoticeOf } from "./card-plan.server";
import { METHOD_NAMES, REFUND_NAMES } from "./labels";
import { type ClientOrder, clientOrder, ORDER_BOOKS, type OrderWithBooks } from "./summary.server";
import { type WaysToPay, waysToPay } from "./ways-to-pay.server";

export interface Transfer {
  id: string;
  at: string;
  label: string;
  note: string | null;
  /** Negative for money returned. */
  cents: number;
  currency: string;
}

export interface OrderDetail extends ClientOrder {
  account: Account;
  canCancel: boolean;
  transfers: Transfer[];
  billedTo: Party | null;
  /** Set while the order can be paid. */
  payment: WaysToPay | null;
  card: CardNotice | null;
}

function paymentTransfer(payment: Payment): Transfer {
  return {
    id: payment.id,
    at: payment.receivedAt.toISOString(),
    label: METHOD_NAMES[payment.method],
    note: payment.settlesOrder ? payment.reference : "Not applied to this order",
    cents: payment.amountCents,
    currency: payment.currency,
  };
}

function refundNote({ appliedAt, minutesRemoved }: Refund): string | null {
  if (!appliedAt) return "Being processed";
  return minutesRemoved > 0 ? `${formatHours(minutesRemoved)} removed from your balance` : null;
}

function refundTransfer(refund: Refund, currency: string): Transfer {
  return {
    id: refund.id,
    at: refund.createdAt.toISOString(),
    label: REFUND_NAMES[refund.kind],
    note: refundNote(refund),
    cents: -refund.amountCents,
    currency,
  };
}

function transfersOf({ payments }: OrderWithBooks): Transfer[] {
  const transfers = payments
    .filter(({ undoneAt }) => !undoneAt)
    .flatMap((payment) => [
      paymentTransfer(payment),
      ...payment.refunds
        .filter(({ status }) => status !== "failed")
        .map((refund) => refundTransfer(refund, payment.currency)),
    ]);
  return transfers.toSorted((a, b) => a.at.localeCompare(b.at));
}

export async function orderDetail(actor: Principal, orderId: string): Promise<OrderDetail> {
  const order = found(
    await db.order.findUnique({
      where: { id: orderId, ...orderScope(actor, "orders.read") },
      include: ORDER_BOOKS,
    }),
    "order",
  );
  const summary = clientOrder(order);
  const documents = await db.billingDocument.findMany({
    where: { orderId, kind: { in: ["invoice", "receipt"] } },
    select: { kind: true, buyer: true, instructions: true },
    orderBy: [{ kind: "asc" }, { issuedAt: "asc" }],
  });
  const isPayable = order.status === "open" && summary.standing !== "processing";
  return {
    ...summary,
    account: accountOf(order),
    canCancel: isPayable && !(await clientsObstacle(db, order)),
    transfers: transfersOf(order),
    billedTo: (documents.at(-1)?.buyer as Party | undefined) ?? null,
    payment: isPayable ? waysToPay(order, documents[0]) : null,
    card: await cardNoticeOf(db, order),
  };
}
