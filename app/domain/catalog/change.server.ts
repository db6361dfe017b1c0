import { isDeepStrictEqual } from "node:util";
import type { Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { type AuditRecord, recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { auditSettings } from "../settings/store.server";
import type { Rates } from "./products";
import { rememberRate } from "./rate-history.server";
import { ANY_SERVICE } from "./services";
import { ratesOf, replaceCatalogOnCommit } from "./store.server";

/** The subject of an audit row whose fields are services, and whose values are their rates. */
export const RATES_SUBJECT = "rates";

/** Sets the rates of the services given. Orders already placed keep their price. */
export async function changeRates(
  tx: Tx,
  change: { actor: Principal; rates: Rates },
): Promise<void> {
  const { actor, rates } = change;
  const where = { OR: [{ id: { not: ANY_SERVICE } }, { id: { in: Object.keys(rates) } }] };
  const before = ratesOf(await tx.service.findMany({ where, orderBy: { position: "asc" } }));
  const after = { ...before, ...rates };
  if (isDeepStrictEqual(before, after)) return;

  for (const [id, rateCents] of Object.entries(rates)) {
    if (rateCents === before[id]) continue;
    await rememberRate(tx, { clientId: null, service: id, rateCents: before[id] ?? null });
    await tx.service.update({ where: { id }, data: { rateCents } });
  }
  await replaceCatalogOnCommit(tx);
  await auditSettings(tx, { actor, section: RATES_SUBJECT, before, after });
}

/** In test mode the shop shows test prices, so the owner could not see what a new rate does. */
export function assertRatesOpen(testMode: boolean, field?: string): void {
  if (testMode) throw new DomainError("Rates cannot be changed while test mode is on.", { field });
}

/** Ends every other change to a service, product or plan. */
export async function recordCatalogChange(tx: Tx, record: AuditRecord): Promise<void> {
  await replaceCatalogOnCommit(tx);
  await recordAudit(tx, record);
}
