import { now } from "~/platform/clock";
import { db, type Lot } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { found } from "../basics/errors";
import { sum } from "../basics/numbers";
import { type LotFigures, type LotStatus, lotStatus, totalFreeMinutes } from "../ledger/lot";
import { type Account, accountOf } from "../orders/account";
import { keptCents } from "../orders/books";
import { NOT_A_QUOTE } from "../orders/books.server";
import {
  ADMIN_ORDER,
  ADMIN_PAYMENT,
  type ListedOrder,
  listedOrder,
} from "../orders/list-orders.server";
import { type BilledQuote, quoteBilledBy } from "../orders/quoted.server";
import { timeBought } from "../receivables/lots.server";
import type { BookedTime } from "../receivables/minutes.server";
import { obstacleToCredit } from "./credit-note.server";
import { type PaymentView, paymentView } from "./payment-view";

type LotSummary = Pick<LotFigures, "usedMinutes" | "reservedMinutes"> & {
  freeMinutes: number;
  /** Null unless all its lots have the same one. */
  status: LotStatus | null;
};

export interface AdminOrder extends ListedOrder {
  account: Account;
  quote: BilledQuote | null;
  isOnTerms: boolean;
  obstacleToCredit: string | null;
  /** What its page offers. A plain purchase is refunded or cancelled, and needs no more. */
  offers: Record<"payment" | "cancel" | "writeOff" | "credit", boolean>;
  payments: PaymentView[];
  hours: LotSummary | null;
}

function summariseLots(lots: Lot[]): LotSummary | null {
  const [status, another] = new Set(lots.map((lot) => lotStatus(lot, now())));
  if (!status) return null;
  return {
    usedMinutes: sum(lots.map(({ usedMinutes }) => usedMinutes)),
    reservedMinutes: sum(lots.map(({ reservedMinutes }) => reservedMinutes)),
    freeMinutes: totalFreeMinutes(lots),
    status: another ? null : status,
  };
}

export async function adminOrder(actor: Principal, orderId: string): Promise<AdminOrder> {
  authorize(actor, "orders.read");
  const payments = { ...ADMIN_ORDER.payments, include: ADMIN_PAYMENT };
  const include = { ...ADMIN_ORDER, payments, lots: true };
  const order = found(
    await db.order.findUnique({ where: { id: orderId, ...NOT_A_QUOTE }, include }),
    "order",
  );
  const account = accountOf(order);
  const isProcessing = order.status === "open" && order.attempts.length > 0;
  const isPayable = order.status === "open" && !isProcessing;
  const obstacle = obstacleToCredit(order);
  const credit = (account.hasBalance || order.isOnTerms) && !isProcessing && !obstacle;
  return {
    ...listedOrder(order),
    account,
    quote: order.quoteId ? await quoteBilledBy(db, order.id, order.clientId) : null,
    isOnTerms: order.isOnTerms,
    obstacleToCredit: obstacle,
    offers: {
      payment: isPayable,
      cancel: isPayable && keptCents(order) === 0,
      writeOff: isPayable && credit,
      credit,
    },
    payments: order.payments.map(paymentView),
    hours: summariseLots(order.lots),
  };
}

/** The hours that a credit, or undoing a payment, could take back. */
export function timeAtStake(actor: Principal, orderId: string): Promise<BookedTime | null> {
  authorize(actor, "payments.manage");
  return timeBought(db, orderId);
}
