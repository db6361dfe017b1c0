import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { openFlags } from "../audit/flags.server";
import { found } from "../basics/errors";
import { freeMinutes, type LotFigures, type LotStatus, lotStatus } from "../ledger/lot";
import { ADMIN_ORDER, type ListedOrder, listedOrder } from "../orders/list-orders.server";
import { type PaymentView, paymentView } from "./payment-view";

export interface PaymentFlag {
  id: string;
  message: string;
  path: string;
}

export interface AdminOrder extends ListedOrder {
  isOpen: boolean;
  payments: PaymentView[];
  lot: (LotFigures & { freeMinutes: number; status: LotStatus }) | null;
}

/** The payment problems that wait for an admin: all of them, or those of one page. */
export async function paymentFlags(path?: string): Promise<PaymentFlag[]> {
  const flags = path
    ? await db.flag.findMany({ where: { resolvedAt: null, topic: "payment", path } })
    : await openFlags("payment");
  return flags.map(({ id, message, path }) => ({ id, message, path }));
}

export async function adminOrder(orderId: string): Promise<AdminOrder> {
  const include = { ...ADMIN_ORDER, lot: true };
  const order = found(await db.order.findUnique({ where: { id: orderId }, include }), "order");
  const { lot } = order;
  return {
    ...listedOrder(order),
    isOpen: order.status === "open",
    payments: order.payments.map(paymentView),
    lot: lot && {
      totalMinutes: lot.totalMinutes,
      usedMinutes: lot.usedMinutes,
      reservedMinutes: lot.reservedMinutes,
      freeMinutes: freeMinutes(lot),
      status: lotStatus(lot, now()),
    },
  };
}
