import {
  db,
  type Plan,
  type Product,
  type Service,
  type ServiceColor,
  type ServiceIcon,
  type Tx,
} from "~/platform/db/client.server";
import { Kept } from "~/platform/db/kept.server";
import type { Rates } from "./products";
import { productsFor, productsOf, typesAmong } from "./selection";
import { ANY_SERVICE, idsOf, nameAmong } from "./services";

export type { Plan, ServiceColor, ServiceIcon };

/** Every service and product in the order of its position, archived ones too. */
export interface Catalog {
  services: Service[];
  /** The row of `ANY_SERVICE`, which says whether the shop sells such hours, and at what rate. */
  anyService?: Service;
  products: Product[];
  /** Without those that have been withdrawn, and the cheapest first. */
  plans: Plan[];
}

const kept = new Kept<Catalog>({ services: [], products: [], plans: [] });

/** The last known catalogue. The object is replaced, never altered, when a row changes. */
export function catalog(): Catalog {
  return kept.value;
}

/** The catalogue as the database holds it now. */
export async function readCatalog(reader: Tx): Promise<Catalog> {
  const orderBy = [{ position: "asc" as const }, { id: "asc" as const }];
  const rows = await reader.service.findMany({ orderBy });
  return {
    services: rows.filter(({ id }) => id !== ANY_SERVICE),
    anyService: rows.find(({ id }) => id === ANY_SERVICE),
    products: await reader.product.findMany({ orderBy }),
    plans: await reader.plan.findMany({
      where: { withdrawnAt: null },
      orderBy: [{ feeCents: "asc" }, { id: "asc" }],
    }),
  };
}

export function loadCatalog(): Promise<void> {
  return kept.refresh(() => readCatalog(db));
}

/** Follows every write to a service, product or plan, which then takes effect with its transaction. */
export async function replaceCatalogOnCommit(tx: Tx): Promise<void> {
  const stored = await readCatalog(tx);
  kept.replaceOnCommit(() => stored);
}

export function serviceName(id: string): string {
  return nameAmong(catalog().services, id);
}

/** Archived services too, for whatever shows the past. */
export function serviceIds(): string[] {
  return idsOf(catalog().services);
}

/** All that hours can be held under. */
export function balanceServiceIds(): string[] {
  return [...serviceIds(), ANY_SERVICE];
}

/** Archived services too, and Any Service once it has been given a rate. */
export function pricedServices(): Service[] {
  const { services, anyService } = catalog();
  return anyService?.rateCents ? [...services, anyService] : services;
}

/** The services under which staff may add hours and work. */
export function activeServices({ services }: Pick<Catalog, "services"> = catalog()): Service[] {
  return services.filter(({ archivedAt }) => !archivedAt);
}

/** Those that have a rate today: the active ones, and Any Service while it is sold. */
export function ratedServices(from: Catalog = catalog()): Service[] {
  return [...activeServices(from), ...(from.anyService?.isSold ? [from.anyService] : [])];
}

export function soldServices(from: Catalog = catalog()): Service[] {
  return ratedServices(from).filter(({ isSold }) => isSold);
}

/** The sold services for which the shop has a session, hours or a package. */
export function shopServices(): Service[] {
  return soldServices().filter(({ id }) => typesAmong(productsFor(id, soldProducts())).length > 0);
}

export function ratesOf(services: Service[]): Rates {
  return Object.fromEntries(services.map(({ id, rateCents }) => [id, rateCents]));
}

/** Finds an archived product too. */
export function findProduct(id: string): Product | undefined {
  return catalog().products.find((product) => product.id === id);
}

export function soldProducts(): Product[] {
  return catalog().products.filter(({ archivedAt }) => !archivedAt);
}

export function soldSessionLengths(): number[] {
  return productsOf("minutes", soldProducts()).map(({ minutes }) => minutes);
}

/** A plan leaves the shop with its service. */
export function offeredPlans({ plans, services }: Catalog = catalog()): Plan[] {
  return plans.filter(({ service }) => !services.find(({ id }) => id === service)?.archivedAt);
}
