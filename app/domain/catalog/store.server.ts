import { isDeepStrictEqual } from "node:util";
import { afterCommit, db, type Product, type Service, type Tx } from "~/platform/db/client.server";
import type { Rates } from "./products";
import { idsOf, nameAmong } from "./services";

/** Every row in the order of its position, archived ones too. */
export interface Catalog {
  services: Service[];
  products: Product[];
}

let current: Catalog = { services: [], products: [] };
let saveCount = 0;

/** The last known catalogue. The object is replaced, never altered, when a row changes. */
export function catalog(): Catalog {
  return current;
}

/** The catalogue as the database holds it now. */
export async function readCatalog(reader: Tx): Promise<Catalog> {
  const orderBy = [{ position: "asc" as const }, { id: "asc" as const }];
  return {
    services: await reader.service.findMany({ orderBy }),
    products: await reader.product.findMany({ orderBy }),
  };
}

/** Picks up what another process saved. If the read fails, the last known rows hold. */
export async function loadCatalog(): Promise<void> {
  const savesBefore = saveCount;
  const stored = await readCatalog(db);
  const wasOvertaken = saveCount !== savesBefore;
  if (!wasOvertaken && !isDeepStrictEqual(stored, current)) current = stored;
}

/** Follows every write to a service or product, which then takes effect with its transaction. */
export async function replaceCatalogOnCommit(tx: Tx): Promise<void> {
  const stored = await readCatalog(tx);
  afterCommit(() => {
    current = stored;
    saveCount += 1;
  });
}

export function serviceName(id: string): string {
  return nameAmong(current.services, id);
}

/** Archived services too, for whatever shows the past or a balance. */
export function serviceIds(): string[] {
  return idsOf(current.services);
}

/** The services under which staff may add hours and work. */
export function activeServices(): Service[] {
  return current.services.filter(({ archivedAt }) => !archivedAt);
}

export function soldServices(): Service[] {
  return activeServices().filter(({ isSold }) => isSold);
}

export function ratesOf(services: Service[]): Rates {
  return Object.fromEntries(services.map(({ id, rateCents }) => [id, rateCents]));
}

/** Finds an archived product too. */
export function findProduct(id: string): Product | undefined {
  return current.products.find((product) => product.id === id);
}

export function soldProducts(): Product[] {
  return current.products.filter(({ archivedAt }) => !archivedAt);
}
