import { db, type Product, type Service } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { type Paged, paginate } from "../basics/paging";
import { priceAt } from "../catalog/products";
import { productsFor } from "../catalog/selection";
import { activeServices, readCatalog, soldServices } from "../catalog/store.server";
import type { ProductKind } from "./kinds";

/** A row's state and its neighbours, past which it can be moved. */
export interface Placing {
  id: string;
  name: string;
  isArchived: boolean;
  previousId: string | null;
  nextId: string | null;
}

export type ListedService = Placing &
  Pick<Service, "rateCents" | "isSold" | "description" | "icon" | "color">;

export interface ListedProduct
  extends Placing, Pick<Product, "minutes" | "discountPercent" | "validMonths" | "badge"> {
  /** Its lowest and highest price at the list rates. Null if no service is sold with it. */
  prices: { least: number; most: number } | null;
}

/** Those in use come first. The catalogue is small enough to be read whole. */
function pageOf<Row extends Service | Product, Listed>(
  rows: Row[],
  page: number,
  describe: (row: Row) => Listed,
): Promise<Paged<Listed & Placing>> {
  const inUse = rows.filter(({ archivedAt }) => !archivedAt);
  const ordered = [...inUse, ...rows.filter(({ archivedAt }) => archivedAt)];
  function listed(row: Row): Listed & Placing {
    const isArchived = row.archivedAt !== null;
    const neighbour = (step: number): string | null =>
      isArchived ? null : (inUse[inUse.indexOf(row) + step]?.id ?? null);
    const placing = { isArchived, previousId: neighbour(-1), nextId: neighbour(1) };
    return { ...describe(row), ...placing, id: row.id, name: row.name };
  }
  return paginate(page, ordered.length, async ({ skip, take }) =>
    ordered.slice(skip, skip + take).map(listed),
  );
}

export interface ServiceList {
  services: Paged<ListedService>;
  /** Null while there is just one service, and so nothing that it could stand for. */
  anyService: Pick<Service, "isSold" | "rateCents"> | null;
}

export async function listServices(actor: Principal, page: number): Promise<ServiceList> {
  authorize(actor, "site.manage");
  const catalog = await readCatalog(db);
  const { services, anyService } = catalog;
  const hasChoice = activeServices(catalog).length > 1;
  return {
    services: await pageOf(services, page, ({ rateCents, isSold, description, icon, color }) => ({
      rateCents,
      isSold,
      description,
      icon,
      color,
    })),
    anyService:
      anyService && (hasChoice || anyService.isSold)
        ? { isSold: anyService.isSold, rateCents: anyService.rateCents }
        : null,
  };
}

export async function listProducts(
  actor: Principal,
  kind: ProductKind,
  page: number,
): Promise<Paged<ListedProduct>> {
  authorize(actor, "site.manage");
  const catalog = await readCatalog(db);
  const sold = soldServices(catalog);
  const ofKind = catalog.products.filter((product) => product.kind === kind);
  return pageOf(ofKind, page, (product) => {
    const { minutes, discountPercent, validMonths, badge } = product;
    const all = sold.flatMap(({ id, rateCents }) =>
      productsFor(id, [product]).map(() => priceAt(rateCents, product)),
    );
    const prices = all.length > 0 ? { least: Math.min(...all), most: Math.max(...all) } : null;
    return { minutes, discountPercent, validMonths, badge, prices };
  });
}
