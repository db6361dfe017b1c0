import type { ProductKind } from "~/platform/db/client.server";
import type { OfferedProduct } from "./products";
import { ANY_SERVICE } from "./services";

export const SESSION_TYPES = ["minutes", "hours", "packages"] as const;

export type SessionType = (typeof SESSION_TYPES)[number];

/** How far a buyer has come through the shop's three steps. It is held in the URL. */
export interface Selection {
  service?: string;
  type?: SessionType;
  /** What they were about to buy when they were asked to sign in. */
  product?: string;
}

const KINDS: Record<SessionType, ProductKind> = {
  minutes: "minutes",
  hours: "hours",
  packages: "package",
};

export function productsOf(type: SessionType, products: OfferedProduct[]): OfferedProduct[] {
  return products.filter(({ kind }) => kind === KINDS[type]);
}

/** The session types that have something to buy. */
export function typesAmong(products: OfferedProduct[]): SessionType[] {
  return SESSION_TYPES.filter((type) => productsOf(type, products).length > 0);
}

/** The step at which a product is offered. */
export function selectionOf(service: string, { id, kind }: OfferedProduct): Selection {
  return { service, type: SESSION_TYPES.find((type) => KINDS[type] === kind), product: id };
}

/** A session is about one service, so hours for any are not sold as one. */
export function productsFor<Sold extends { kind: ProductKind }>(
  service: string,
  products: Sold[],
): Sold[] {
  return products.filter(({ kind }) => service !== ANY_SERVICE || kind !== "minutes");
}

export function hasQuickOrder(sold: {
  services: unknown[];
  products: { kind: ProductKind }[];
}): boolean {
  return sold.services.length > 0 && sold.products.some(({ kind }) => kind === "quick");
}
