import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { paymentOf } from "~/domain/refunds/refundable.server";
import { RefundDialog } from "~/ui/admin/payments/refund-dialog";
import { handleRefund } from "~/web/pages/admin-payments.server";
import { guard } from "~/web/request/gate.server";

export const loader = guard("staff:payments.manage", async ({ actor, param }) =>
  json(await paymentOf(actor, null, param("paymentId"))),
);

export const action = guard("staff:payments.manage", (visit) => handleRefund(visit, null));

export default function Refund(): ReactNode {
  return <RefundDialog payment={useLoaderData<typeof loader>()} />;
}
