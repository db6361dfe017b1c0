import { isDeepStrictEqual } from "node:util";
import { now } from "~/platform/clock";
import {
  db,
  type Service,
  type ServiceColor,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError, found } from "../basics/errors";
import { slugOf } from "../basics/slug";
import { bookableCalendars, offers } from "../calendars/calendar.server";
import {
  assertRatesOpen,
  changeRates,
  RATES_SUBJECT,
  recordCatalogChange,
} from "../catalog/change.server";
import { ANY_SERVICE, idsOf } from "../catalog/services";
import { activeServices, readCatalog } from "../catalog/store.server";
import { transactOnce } from "../submissions/once.server";
import { lastPosition, type Move, positionsAfter } from "./arrange";
import { freeId, isSameName } from "./ids";
import { assertPayablePrices } from "./price-limits.server";
import { SERVICE_COLORS, type ServiceDetails } from "./schemas.server";

/** The quick order's styles in app/ui/styles.css have a place for each, and for Any Service. */
const MOST_IN_USE = 40;

/**
 * An id is also an address under /admin/catalog, a key of `Rates`, a subject in the audit log, and
 * the name of its rate's field beside the settings form's own fields.
 */
const RESERVED_IDS = [
  ANY_SERVICE,
  "new",
  "constructor",
  "intent",
  "phone",
  "address",
  RATES_SUBJECT,
];

function assertRoom(services: Service[]): void {
  if (activeServices({ services }).length < MOST_IN_USE) return;
  throw new DomainError(`At most ${MOST_IN_USE} services can be in use. Archive one first.`);
}

/** Archived services count too, since statements and reports still name them. */
function assertNameFree(name: string, others: Service[]): void {
  const field = "name";
  if (["Any", "Any Service"].some((reserved) => isSameName(name, reserved))) {
    throw new DomainError(
      "That name is kept for hours that pay for any service. Choose another one.",
      { field },
    );
  }
  const holder = others.find((other) => isSameName(name, other.name));
  if (!holder) return;
  const message = holder.archivedAt
    ? `An archived service is named ${holder.name}. Restore it, or choose another name.`
    : `There is a service named ${holder.name} already.`;
  throw new DomainError(message, { field });
}

function idFor(name: string, services: Service[]): string {
  const slug = slugOf(name);
  const wanted = /[a-z]/.test(slug) ? slug : slugOf(`service ${slug}`);
  return freeId(wanted, [...RESERVED_IDS, ...idsOf(services)]);
}

/** The first of the colours that fewest services have. */
export function spareColor(services: Service[]): ServiceColor {
  const uses = (color: ServiceColor): number =>
    activeServices({ services }).filter((service) => service.color === color).length;
  return SERVICE_COLORS.reduce((best, color) => (uses(color) < uses(best) ? color : best));
}

/** Finds an archived one too, and Any Service. */
export async function findService(actor: Principal, id: string, reader: Tx = db): Promise<Service> {
  authorize(actor, "site.manage");
  return found(await reader.service.findUnique({ where: { id } }), "service");
}

/** It is sold with every product at once, unless it is for logging only. Returns its id. */
export async function addService(actor: Principal, details: ServiceDetails): Promise<string> {
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    const { services, products } = await readCatalog(tx);
    assertNameFree(details.name, services);
    assertRoom(services);
    const id = idFor(details.name, services);
    const look = { icon: details.icon ?? undefined, color: details.color ?? spareColor(services) };
    const after = { ...details, ...look };
    const service = await tx.service.create({
      data: { ...after, id, position: lastPosition(services) },
    });
    await assertPayablePrices(tx, { services: [service], products, field: "rate" });
    const summary = `Added the service ${service.name}`;
    await recordCatalogChange(tx, {
      actor,
      action: "service.added",
      summary,
      subjectId: id,
      after,
    });
    return id;
  });
}

/** False while every calendar is kept to other services, so that a buyer would find no time. */
export async function canBeBooked(service: string): Promise<boolean> {
  return (await bookableCalendars(db)).some((calendar) => offers(calendar, service));
}

interface ServiceEdit {
  actor: Principal;
  id: string;
  details: ServiceDetails;
  testMode: boolean;
}

/** Any Service keeps its name. */
export function editService({ actor, id, details, testMode }: ServiceEdit): Promise<void> {
  return transact(async (tx) => {
    const service = await findService(actor, id, tx);
    const { services, products } = await readCatalog(tx);
    const { name, isSold, description, points, icon, color } = service;
    const before = { name, isSold, description, points, icon, color };
    const { rateCents, ...typed } = details;
    const after = {
      ...typed,
      name: id === ANY_SERVICE ? name : typed.name,
      icon: typed.icon ?? icon,
      color: typed.color ?? color,
    };

    const others = services.filter((other) => other.id !== id);
    if (after.name !== name) assertNameFree(after.name, others);
    const isRepriced = rateCents !== service.rateCents;
    if (isRepriced) assertRatesOpen(testMode, "rate");
    if (isRepriced || after.isSold !== isSold) {
      const changed = { ...service, ...after, rateCents };
      await assertPayablePrices(tx, { services: [changed], products, field: "rate" });
    }

    await changeRates(tx, { actor, rates: { [id]: rateCents } });
    if (isDeepStrictEqual(before, after)) return;
    await tx.service.update({ where: { id }, data: after });
    const summary = `Changed the service ${after.name}`;
    const record = { actor, summary, subjectId: id, before, after };
    await recordCatalogChange(tx, { ...record, action: "service.changed" });
  });
}

/** Why a service cannot be archived, or null if it can. */
export function archiveObstacle({ id, name }: Service, services: Service[]): string | null {
  if (id === ANY_SERVICE) return "Any Service cannot be archived, only taken out of the shop.";
  if (activeServices({ services }).some((other) => other.id !== id)) return null;
  return `${name} is your only service, and all work needs one. Add another first, or rename it.`;
}

/** Its hours, bookings, retainers and own rates stay as they are. */
export function archiveService(actor: Principal, id: string): Promise<void> {
  return transact(async (tx) => {
    const service = await findService(actor, id, tx);
    if (service.archivedAt) return;
    const obstacle = archiveObstacle(service, (await readCatalog(tx)).services);
    if (obstacle) throw new DomainError(obstacle);
    await tx.service.update({ where: { id }, data: { archivedAt: now() } });
    const summary = `Archived the service ${service.name}`;
    await recordCatalogChange(tx, { actor, action: "service.archived", summary, subjectId: id });
  });
}

export function restoreService(actor: Principal, id: string): Promise<void> {
  return transact(async (tx) => {
    if (!(await findService(actor, id, tx)).archivedAt) return;
    const { services, products } = await readCatalog(tx);
    assertRoom(services);
    const service = await tx.service.update({ where: { id }, data: { archivedAt: null } });
    await assertPayablePrices(tx, { services: [service], products });
    const summary = `Restored the service ${service.name}`;
    await recordCatalogChange(tx, { actor, action: "service.restored", summary, subjectId: id });
  });
}

export function moveService(actor: Principal, move: Move): Promise<void> {
  return transact(async (tx) => {
    const moved = await findService(actor, move.id, tx);
    const next = await findService(actor, move.beforeId, tx);
    const changes = positionsAfter((await readCatalog(tx)).services, move);
    if (changes.length === 0) return;
    for (const { id, position } of changes) {
      await tx.service.update({ where: { id }, data: { position } });
    }
    const summary = `Put the service ${moved.name} before ${next.name}`;
    await recordCatalogChange(tx, { actor, action: "service.moved", summary, subjectId: moved.id });
  });
}
