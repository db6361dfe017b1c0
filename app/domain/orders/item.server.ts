/** Every order so far has one line. What relies on that reads the order through this file. */
import type { Lot, OrderLine, Payment, ProductKind, Tx } from "~/platform/db/client.server";
import { found } from "../basics/errors";
import { findProduct } from "../catalog/store.server";

/** What the shop sold, or `afterwards` for the bill of a pay-afterwards session. */
export type ItemKind = ProductKind | "afterwards";

export interface Item {
  lineId: string;
  kind: ItemKind;
  service: string;
  /** Null for a bill. */
  product: string | null;
  productName: string;
  minutes: number;
}

export function soleItem({
  id,
  lines: [line, ...others],
}: {
  id: string;
  lines: OrderLine[];
}): Item {
  if (!line?.service || others.length > 0) throw new Error(`Order ${id} is not one line of time.`);
  const { service, product, description, minutes } = line;
  const kind = product ? found(findProduct(product), "product").kind : "afterwards";
  return { lineId: line.id, kind, service, product, productName: description, minutes };
}

export async function readItem(reader: Tx, { id }: { id: string }): Promise<Item> {
  return soleItem({ id, lines: await reader.orderLine.findMany({ where: { orderId: id } }) });
}

export interface Bought {
  lot: Lot;
  /** As sold, whatever has become of them since. */
  minutes: number;
}

/** The hours that a payment bought. Null for a bill, and for money that settled no order. */
export async function boughtWith(
  reader: Tx,
  { orderId, settlesOrder }: Pick<Payment, "orderId" | "settlesOrder">,
): Promise<Bought | null> {
  if (!orderId || !settlesOrder) return null;
  const line = await reader.orderLine.findFirst({ where: { orderId }, include: { lot: true } });
  return line?.lot ? { lot: line.lot, minutes: line.minutes } : null;
}
