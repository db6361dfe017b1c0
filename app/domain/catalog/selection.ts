import { type Product, type ProductKind, PRODUCTS } from "./products";
import type { ServiceId } from "./services";

export const SESSION_TYPES = ["minutes", "hours", "packages"] as const;

export type SessionType = (typeof SESSION_TYPES)[number];

/** How far a buyer has come through the shop's three steps. It is held in the URL. */
export interface Selection {
  service?: ServiceId;
  type?: SessionType;
  /** What they were about to buy when they were asked to sign in. */
  product?: string;
}

const KINDS: Record<SessionType, ProductKind> = {
  minutes: "minutes",
  hours: "hours",
  packages: "package",
};

export function productsOf(type: SessionType): Product[] {
  return PRODUCTS.filter(({ kind }) => kind === KINDS[type]);
}

/** The step at which a product is offered. */
export function selectionOf(service: ServiceId, product: string): Selection {
  const type = SESSION_TYPES.find((type) => productsOf(type).some(({ id }) => id === product));
  return { service, type, product };
}
