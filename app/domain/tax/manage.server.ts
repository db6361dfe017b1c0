/** The owner's changes to tax rates. An order freezes its tax, so none of them touches one. */
import { isDeepStrictEqual } from "node:util";
import { now } from "~/platform/clock";
import { db, type TaxRate, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { type AuditRecord, recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { type Paged, paginate } from "../basics/paging";
import { readSettings, settings, storeSettings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { rateLabel, rateNamed } from "./compute";
import { type RateTerms, typedTaxRate } from "./fields";
import { activeRates } from "./rates.server";

const MAX_ACTIVE_RATES = 50;

export interface ListedRate extends RateTerms {
  id: string;
  isArchived: boolean;
  isDefault: boolean;
  /** The open clients that have it as their own. */
  clientCount: number;
}

export interface RateChoice {
  value: string;
  label: string;
}

export interface TaxSettings {
  rates: Paged<ListedRate>;
  choices: RateChoice[];
  defaultRateId: string | null;
}

/** Prisma would otherwise count those with no rate too, which is most of them. */
const OPEN_WITH_RATE = { closedAt: null, taxRateId: { gt: "" } };
const WITH_CLIENTS = { _count: { select: { clients: { where: OPEN_WITH_RATE } } } };

function listed({
  _count,
  archivedAt,
  ...rate
}: TaxRate & { _count: { clients: number } }): ListedRate {
  const isDefault = rate.id === settings().tax.defaultRateId;
  return { ...rate, isArchived: archivedAt !== null, isDefault, clientCount: _count.clients };
}

export async function rateChoices(reader: Tx): Promise<RateChoice[]> {
  return (await activeRates(reader)).map((rate) => ({ value: rate.id, label: rateLabel(rate) }));
}

export async function taxSettings(actor: Principal, page: number): Promise<TaxSettings> {
  authorize(actor, "site.manage");
  const rates = await paginate(page, await db.taxRate.count(), async (window) => {
    const rows = await db.taxRate.findMany({
      ...window,
      include: WITH_CLIENTS,
      orderBy: [{ archivedAt: { sort: "desc", nulls: "first" } }, { id: "asc" }],
    });
    return rows.map(listed);
  });
  return { rates, choices: await rateChoices(db), defaultRateId: settings().tax.defaultRateId };
}

export async function findTaxRate(actor: Principal, id: string): Promise<ListedRate> {
  authorize(actor, "site.manage");
  return listed(
    found(await db.taxRate.findUnique({ where: { id }, include: WITH_CLIENTS }), "tax rate"),
  );
}

export async function hasTaxRates(reader: Tx = db): Promise<boolean> {
  return (await reader.taxRate.count({ where: { archivedAt: null } })) > 0;
}

async function readRate(tx: Tx, id: string): Promise<TaxRate> {
  return found(await tx.taxRate.findUnique({ where: { id } }), "tax rate");
}

async function recordChange(
  tx: Tx,
  record: AuditRecord,
  change: { defaultRateId?: string | null } = {},
): Promise<void> {
  const { revision } = await readSettings(tx, "tax");
  await storeSettings(tx, "tax", { ...change, revision: revision + 1 });
  await recordAudit(tx, record);
}

/** An invoice's line can give its rate by name, so no two in use may share one. */
async function assertRoomFor(tx: Tx, { id, name }: { id?: string; name: string }): Promise<void> {
  const others = (await activeRates(tx)).filter((rate) => rate.id !== id);
  const namesake = rateNamed(others, name);
  if (namesake) {
    const message = `A rate named "${namesake.name}" is in use. Each needs a name of its own.`;
    throw new DomainError(message, { field: "name" });
  }
  if (others.length >= MAX_ACTIVE_RATES) {
    throw new DomainError(`At most ${MAX_ACTIVE_RATES} rates can be in use. Archive one first.`);
  }
}

/** A rate that is added while none is in use becomes the default. */
export async function addTaxRate(
  actor: Principal,
  terms: RateTerms,
): Promise<{ id: string; isDefault: boolean }> {
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    await assertRoomFor(tx, terms);
    const isDefault = !(await hasTaxRates(tx));
    const rate = await tx.taxRate.create({ data: terms });
    const summary = `Added the tax rate ${rateLabel(rate)}${isDefault ? " as the default" : ""}`;
    await recordChange(
      tx,
      { actor, action: "tax_rate.added", summary, subjectId: rate.id },
      isDefault ? { defaultRateId: rate.id } : {},
    );
    return { id: rate.id, isDefault };
  });
}

export async function editTaxRate(actor: Principal, id: string, terms: RateTerms): Promise<void> {
  authorize(actor, "site.manage");
  await transact(async (tx) => {
    const before = await readRate(tx, id);
    if (!before.archivedAt) await assertRoomFor(tx, { id, name: terms.name });
    const after = await tx.taxRate.update({ where: { id }, data: terms });
    if (isDeepStrictEqual(before, after)) return;
    await recordChange(tx, {
      actor,
      action: "tax_rate.changed",
      summary: `Changed the tax rate ${rateLabel(before)}`,
      subjectId: id,
      before: typedTaxRate(before),
      after: typedTaxRate(after),
    });
  });
}

/** Its clients fall back to the default. If it was the default, the site then has none. */
export async function archiveTaxRate(actor: Principal, id: string): Promise<void> {
  authorize(actor, "site.manage");
  await transact(async (tx) => {
    const rate = await readRate(tx, id);
    if (rate.archivedAt) return;
    await tx.taxRate.update({ where: { id }, data: { archivedAt: now() } });
    const wasDefault = (await readSettings(tx, "tax")).defaultRateId === id;
    const summary = `Archived the ${wasDefault ? "default " : ""}tax rate ${rateLabel(rate)}`;
    await recordChange(
      tx,
      { actor, action: "tax_rate.archived", summary, subjectId: id },
      wasDefault ? { defaultRateId: null } : {},
    );
  });
}

export async function restoreTaxRate(actor: Principal, id: string): Promise<void> {
  authorize(actor, "site.manage");
  await transact(async (tx) => {
    const rate = await readRate(tx, id);
    if (!rate.archivedAt) return;
    await assertRoomFor(tx, rate);
    await tx.taxRate.update({ where: { id }, data: { archivedAt: null } });
    const summary = `Restored the tax rate ${rateLabel(rate)}`;
    await recordChange(tx, { actor, action: "tax_rate.restored", summary, subjectId: id });
  });
}

export async function setDefaultTaxRate(
  actor: Principal,
  defaultRateId: string | null,
): Promise<void> {
  authorize(actor, "site.manage");
  await transact(async (tx) => {
    if ((await readSettings(tx, "tax")).defaultRateId === defaultRateId) return;
    const rate = (await activeRates(tx)).find(({ id }) => id === defaultRateId);
    if (defaultRateId && !rate) {
      throw new DomainError("Choose a rate that is in use.", { field: "defaultRateId" });
    }
    const summary = rate
      ? `Made ${rateLabel(rate)} the default tax rate`
      : "Removed the default tax rate";
    await recordChange(
      tx,
      { actor, action: "tax_rate.default_set", summary, subjectId: rate?.id },
      { defaultRateId },
    );
  });
}
