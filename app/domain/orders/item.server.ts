import type { Order, OrderLine, ProductKind, Tx } from "~/platform/db/client.server";
import { sum } from "../basics/numbers";
import { findProduct } from "../catalog/store.server";
import { IN_ORDER } from "./books.server";

/** What the shop sold, `afterwards` for a session's bill, or `invoice` for one that staff wrote. */
export type ItemKind = ProductKind | "plan" | "afterwards" | "invoice";

/** What an order is for, in the few words that a list or a mail has room for. */
export interface Item {
  kind: ItemKind;
  /** Null unless its lines name just one. */
  service: string | null;
  /** Null unless it is one of the shop's products. */
  product: string | null;
  productName: string;
  /** Of all its lines. */
  minutes: number;
  /** How long a product's hours last, if not for ever. */
  validMonths?: number | null;
}

const KIND_WITHOUT_PRODUCT = { shop: "plan", session: "afterwards", written: "invoice" } as const;

const NAME_LENGTH = 80;

function nameOf([first, ...others]: OrderLine[]): string {
  const letters = [...(first?.description.split("\n")[0] ?? "Empty invoice")];
  const name = letters.slice(0, NAME_LENGTH).join("") + (letters.length > NAME_LENGTH ? "…" : "");
  return others.length > 0 ? `${name} and ${others.length} more` : name;
}

export function itemOf({ origin, lines }: Pick<Order, "origin"> & { lines: OrderLine[] }): Item {
  const product = lines[0]?.product ?? null;
  const [service = null, another] = new Set(lines.flatMap((line) => line.service ?? []));
  return {
    kind: (product && findProduct(product)?.kind) || KIND_WITHOUT_PRODUCT[origin],
    service: another ? null : service,
    product,
    productName: nameOf(lines.toSorted((a, b) => a.position - b.position)),
    minutes: sum(lines.map(({ minutes }) => minutes)),
    validMonths: lines[0]?.validMonths,
  };
}

export async function readItem(
  reader: Tx,
  { id, origin }: Pick<Order, "id" | "origin">,
): Promise<Item> {
  return itemOf({
    origin,
    lines: await reader.orderLine.findMany({ where: { orderId: id }, ...IN_ORDER }),
  });
}
