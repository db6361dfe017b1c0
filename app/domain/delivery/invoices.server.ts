import type { BillingDocument, Order, Tx } from "~/platform/db/client.server";
import { found } from "../basics/errors";

export interface IssuedInvoice {
  order: Order;
  invoice: BillingDocument;
}

export async function findInvoice(reader: Tx, orderId: string): Promise<IssuedInvoice> {
  const { order, ...invoice } = found(
    await reader.billingDocument.findFirst({
      where: { orderId, kind: "invoice" },
      include: { order: true },
    }),
    "invoice",
  );
  return { order, invoice };
}
