import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatCount, formatMoney } from "~/domain/basics/format";
import type { CodeUse } from "~/domain/discounts/lists.server";
import { adminOrderPath } from "~/domain/orders/paths";
import type { UsesDialog } from "~/web/pages/discount-codes.server";
import { Dialog } from "../../kit/dialog";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";
import { OrderStatus } from "../payments/order-status";

function OrderCell({ id, client, productName }: CodeUse): ReactNode {
  const link = (
    <Link to={adminOrderPath(id)} className="link">
      {productName}
    </Link>
  );
  return <TwoLines main={link} note={client.name} />;
}

const COLUMNS: Column<CodeUse>[] = [
  { header: "Order", cell: (order) => <OrderCell {...order} /> },
  { header: "Placed", cell: ({ createdAt }) => <Time at={createdAt} as="date" /> },
  { header: "Status", cell: (order) => <OrderStatus order={order} /> },
  { header: "Discount", kind: "number", cell: ({ discountCents }) => formatMoney(discountCents) },
  { header: "Total", kind: "number", cell: ({ priceCents }) => formatMoney(priceCents) },
];

export function CodeUsesDialog({ code, discountCents, orders, closeTo }: UsesDialog): ReactNode {
  return (
    <Dialog
      title={`Uses of ${code}`}
      description={`${formatCount(orders.total, "use")}, taking off ${formatMoney(discountCents)} before tax. An unfinished checkout holds a use until it closes. Test orders and cancelled ones do not count.`}
      size="lg"
      closeTo={closeTo}
    >
      <PagedTable caption="Uses" columns={COLUMNS} list={orders} pageName="uses" />
    </Dialog>
  );
}
