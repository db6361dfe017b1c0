import type { TaxRate, Tx } from "~/platform/db/client.server";
import { found } from "../basics/errors";
import { settings } from "../settings/store.server";
import type { ClientTax } from "./compute";

/** The rates that a new line may have. While there are none, no page mentions tax. */
export function activeRates(reader: Tx): Promise<TaxRate[]> {
  return reader.taxRate.findMany({ where: { archivedAt: null }, orderBy: { id: "asc" } });
}

/** How a visitor, or a client with no treatment of its own, is taxed. */
export async function siteTax(reader: Tx): Promise<ClientTax> {
  const id = settings().tax.defaultRateId;
  const rate = id ? await reader.taxRate.findUnique({ where: { id, archivedAt: null } }) : null;
  return { treatment: "taxed", rate };
}

/** A client's own rate beats the site's, until it is archived. Gives a lookup for these clients. */
export async function clientTaxes(
  reader: Tx,
  clientIds: string[],
): Promise<(clientId: string) => ClientTax> {
  const select = { id: true, taxTreatment: true, taxRateId: true };
  const clients = await reader.client.findMany({ where: { id: { in: clientIds } }, select });
  // Few clients have a rate of their own, and Prisma would ask for the relation regardless.
  const ownRates = clients.some(({ taxRateId }) => taxRateId) ? await activeRates(reader) : [];
  const usual = await siteTax(reader);
  return (clientId) => {
    const { taxTreatment: treatment, taxRateId } = found(
      clients.find(({ id }) => id === clientId),
      "client",
    );
    if (treatment !== "taxed") return { treatment, rate: null };
    const rate = ownRates.find(({ id }) => id === taxRateId);
    return rate ? { treatment, rate } : usual;
  };
}

export async function clientTax(reader: Tx, clientId: string): Promise<ClientTax> {
  return (await clientTaxes(reader, [clientId]))(clientId);
}
