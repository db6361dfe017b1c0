import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { found } from "../basics/errors";
import { freeMinutes, type LotFigures, type LotStatus, lotStatus } from "../ledger/lot";
import { ADMIN_ORDER, type ListedOrder, listedOrder } from "../orders/list-orders.server";
import { type PaymentView, paymentView } from "./payment-view";

export interface AdminOrder extends ListedOrder {
  isOpen: boolean;
  payments: PaymentView[];
  lot: (LotFigures & { freeMinutes: number; status: LotStatus }) | null;
}

export async function adminOrder(actor: Principal, orderId: string): Promise<AdminOrder> {
  authorize(actor, "orders.read");
  const include = { ...ADMIN_ORDER, lots: true };
  const order = found(await db.order.findUnique({ where: { id: orderId }, include }), "order");
  const [lot] = order.lots;
  return {
    ...listedOrder(order),
    isOpen: order.status === "open",
    payments: order.payments.map(paymentView),
    lot: lot
      ? {
          totalMinutes: lot.totalMinutes,
          usedMinutes: lot.usedMinutes,
          reservedMinutes: lot.reservedMinutes,
          freeMinutes: freeMinutes(lot),
          status: lotStatus(lot, now()),
        }
      : null,
  };
}
