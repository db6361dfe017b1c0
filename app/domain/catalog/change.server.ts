import { isDeepStrictEqual } from "node:util";
import type { Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { auditSettings } from "../settings/store.server";
import type { Rates } from "./products";
import { ratesOf, readCatalog, replaceCatalogOnCommit } from "./store.server";

/** The subject of an audit row whose fields are services, and whose values are their rates. */
export const RATES_SUBJECT = "rates";

/** Sets the rates of the services given. Orders already placed keep their price. */
export async function changeRates(
  tx: Tx,
  change: { actor: Principal; rates: Rates },
): Promise<void> {
  const { actor, rates } = change;
  const before = ratesOf((await readCatalog(tx)).services);
  const after = { ...before, ...rates };
  if (isDeepStrictEqual(before, after)) return;

  for (const [id, rateCents] of Object.entries(rates)) {
    await tx.service.update({ where: { id }, data: { rateCents } });
  }
  await replaceCatalogOnCommit(tx);
  await auditSettings(tx, { actor, section: RATES_SUBJECT, before, after });
}
