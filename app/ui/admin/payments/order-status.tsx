import type { ReactNode } from "react";
import type { ListedOrder } from "~/domain/orders/list-orders.server";
import { Badge } from "../../kit/badge";
import { OrderBadge } from "../../portal/order-badge";

export const METHOD_LABELS = { stripe: "Stripe", invoice: "Invoice" };

export function OrderStatus({ order }: { order: ListedOrder }): ReactNode {
  return (
    <>
      <OrderBadge {...order} /> {order.isDisputed && <Badge tone="red">Disputed</Badge>}
    </>
  );
}
