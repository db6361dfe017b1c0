import { isDeepStrictEqual } from "node:util";
import { now } from "~/platform/clock";
import { db, type Product, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError, found } from "../basics/errors";
import { slugOf } from "../basics/slug";
import { recordCatalogChange } from "../catalog/change.server";
import { idsOf } from "../catalog/services";
import { readCatalog, soldServices } from "../catalog/store.server";
import { transactOnce } from "../submissions/once.server";
import { lastPosition, type Move, positionsAfter } from "./arrange";
import { freeId, isSameName } from "./ids";
import { KIND_RULES, type ProductKind } from "./kinds";
import { assertPayablePrices } from "./price-limits.server";
import type { ProductDetails } from "./schemas.server";

/** More of one kind would be no choice that a buyer can take in. */
const MOST_ON_SALE = 12;

/** Like `minutes-30`, `hours-2` and `package-starter`. */
function wantedId(kind: ProductKind, { name, minutes }: ProductDetails): string {
  if (kind === "package") return slugOf(`package ${name.replace(/\s*\bpackage$/i, "")}`);
  if (kind !== "hours") return `${kind}-${minutes}`;
  return minutes % 60 === 0 ? `hours-${minutes / 60}` : `hours-${minutes}m`;
}

/** Those that the shop shows beside it. */
function siblingsOf({ id, kind }: Product, products: Product[]): Product[] {
  return products.filter((other) => other.kind === kind && other.id !== id && !other.archivedAt);
}

/** Throws if the shop could not offer it. */
async function assertOfferable(
  tx: Tx,
  product: Product,
  { checksPrices = true } = {},
): Promise<void> {
  const catalog = await readCatalog(tx);
  const siblings = siblingsOf(product, catalog.products);
  if (siblings.length >= MOST_ON_SALE) {
    const { title } = KIND_RULES[product.kind];
    throw new DomainError(`${title} can list at most ${MOST_ON_SALE}. Archive one first.`);
  }
  if (siblings.some(({ name }) => isSameName(name, product.name))) {
    const field = product.kind === "package" ? "name" : "length";
    throw new DomainError(`${product.name} is on sale already.`, { field });
  }
  if (!checksPrices) return;
  const services = soldServices(catalog);
  await assertPayablePrices(tx, { services, products: [product], field: "length" });
}

/** Returns whether anything moved. */
async function place(tx: Tx, move: Move): Promise<boolean> {
  const changes = positionsAfter((await readCatalog(tx)).products, move);
  for (const { id, position } of changes) {
    await tx.product.update({ where: { id }, data: { position } });
  }
  return changes.length > 0;
}

/** Finds an archived one too. */
export async function readProduct(actor: Principal, id: string, reader: Tx = db): Promise<Product> {
  authorize(actor, "site.manage");
  return found(await reader.product.findUnique({ where: { id } }), "product");
}

/** It goes on sale at once, before the first longer one of its kind. Returns its id. */
export async function addProduct(
  actor: Principal,
  kind: ProductKind,
  after: ProductDetails,
): Promise<string> {
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    const { products } = await readCatalog(tx);
    const id = freeId(wantedId(kind, after), idsOf(products));
    const product = await tx.product.create({
      data: { ...after, id, kind, position: lastPosition(products) },
    });
    await assertOfferable(tx, product);
    const longer = siblingsOf(product, products).find(({ minutes }) => minutes > after.minutes);
    if (longer) await place(tx, { id, beforeId: longer.id });
    const summary = `Added the product ${after.name}`;
    await recordCatalogChange(tx, {
      actor,
      action: "product.added",
      summary,
      subjectId: id,
      after,
    });
    return id;
  });
}

/** Orders hold their own copy of its name, length, price and validity. */
export function editProduct(actor: Principal, id: string, after: ProductDetails): Promise<void> {
  return transact(async (tx) => {
    const { name, minutes, discountPercent, validMonths, features, badge } = await readProduct(
      actor,
      id,
      tx,
    );
    const before = { name, minutes, discountPercent, validMonths, features, badge };
    if (isDeepStrictEqual(before, after)) return;
    const product = await tx.product.update({ where: { id }, data: after });
    const checksPrices = after.minutes !== minutes || after.discountPercent !== discountPercent;
    if (!product.archivedAt) await assertOfferable(tx, product, { checksPrices });
    const summary = `Changed the product ${after.name}`;
    const record = { actor, summary, subjectId: id, before, after };
    await recordCatalogChange(tx, { ...record, action: "product.changed" });
  });
}

export function setProductArchived(
  actor: Principal,
  id: string,
  isArchived: boolean,
): Promise<void> {
  return transact(async (tx) => {
    const { archivedAt } = await readProduct(actor, id, tx);
    if (isArchived === (archivedAt !== null)) return;
    const data = { archivedAt: isArchived ? now() : null };
    const product = await tx.product.update({ where: { id }, data });
    if (!isArchived) await assertOfferable(tx, product);
    await recordCatalogChange(tx, {
      actor,
      action: isArchived ? "product.archived" : "product.restored",
      summary: `${isArchived ? "Archived" : "Restored"} the product ${product.name}`,
      subjectId: id,
    });
  });
}

export function moveProduct(actor: Principal, move: Move): Promise<void> {
  return transact(async (tx) => {
    const moved = await readProduct(actor, move.id, tx);
    const next = await readProduct(actor, move.beforeId, tx);
    if (moved.kind !== next.kind) throw new DomainError("Those are not in the same list.");
    if (!(await place(tx, move))) return;
    const summary = `Put the product ${moved.name} before ${next.name}`;
    await recordCatalogChange(tx, { actor, action: "product.moved", summary, subjectId: moved.id });
  });
}
