import type { ReactNode } from "react";
import type { OrderStanding } from "~/domain/orders/labels";
import { Badge, type Tone } from "../kit/badge";

const STANDING_TONES: Record<OrderStanding, Tone> = {
  draft: "grey",
  open: "yellow",
  "awaiting payment": "yellow",
  "part paid": "orange",
  overdue: "red",
  "not completed": "grey",
  processing: "blue",
  paid: "green",
  "partly refunded": "blue",
  refunded: "grey",
  credited: "grey",
  "written off": "grey",
  cancelled: "red",
};

export function OrderBadge(order: { standing: OrderStanding; isTest: boolean }): ReactNode {
  return (
    <>
      <Badge tone={STANDING_TONES[order.standing]}>{order.standing}</Badge>{" "}
      {order.isTest && <Badge tone="orange">Test</Badge>}
    </>
  );
}
