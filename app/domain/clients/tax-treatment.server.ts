/** How one client is taxed, which only staff decide. */
import { z } from "zod";
import { type Client, db, type TaxTreatment, transact } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { findOpenClient } from "../accounts/clients.server";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { lineField, optional } from "../basics/fields";
import { settings } from "../settings/store.server";
import { type RateChoice, rateChoices } from "../tax/manage.server";

const FIELD = "tax";
const UNTAXED = [
  { value: "exempt", label: "Exempt" },
  { value: "reverse_charge", label: "Reverse charge" },
] satisfies (RateChoice & { value: TaxTreatment })[];

/** Empty for the site's default, or else a rate's id, `exempt` or `reverse_charge`. */
export const clientTaxSchema = z.object({ tax: optional(lineField("Tax treatment")) });

export interface TreatmentChoice {
  tax: string;
  options: RateChoice[];
}

/** A client whose own rate has been archived has the default. */
function chosenBy({ taxTreatment, taxRateId }: Client, rates: RateChoice[]): string {
  if (taxTreatment !== "taxed") return taxTreatment;
  return rates.find(({ value }) => value === taxRateId)?.value ?? "";
}

/** Null while there is nothing to choose. */
export async function treatmentChoice(
  actor: Principal,
  id: string,
): Promise<TreatmentChoice | null> {
  authorize(actor, "payments.manage");
  const rates = await rateChoices(db);
  const tax = chosenBy(found(await db.client.findUnique({ where: { id } }), "client"), rates);
  if (rates.length === 0 && !tax) return null;
  const usual = rates.find(({ value }) => value === settings().tax.defaultRateId);
  const label = `The site's default (${usual?.label ?? "no tax"})`;
  return { tax, options: [{ value: "", label }, ...rates, ...UNTAXED] };
}

function assertBothTaxIds({ billingTaxId }: Client): void {
  const missing = [
    !billingTaxId && "the client's under Billing Details",
    !settings().billing.taxId && "your own under Settings",
  ].filter(Boolean);
  if (missing.length === 0) return;
  const message = `Reverse charge needs both tax IDs. First save ${missing.join(", and ")}.`;
  throw new DomainError(message, { field: FIELD });
}

/** Orders already placed keep their tax. */
export async function setTaxTreatment(change: {
  actor: Principal;
  clientId: string;
  tax: string | null;
}): Promise<void> {
  const { actor, clientId } = change;
  const tax = change.tax ?? "";
  authorize(actor, "payments.manage");
  await transact(async (tx) => {
    const client = await findOpenClient(tx, clientId);
    const rates = await rateChoices(tx);
    const before = chosenBy(client, rates);
    if (tax === before) return;
    const options = [{ value: "", label: "The site's default" }, ...rates, ...UNTAXED];
    const labelOf = (choice: string): string | undefined =>
      options.find(({ value }) => value === choice)?.label;
    if (!labelOf(tax)) throw new DomainError("Choose a treatment from the list.", { field: FIELD });
    if (tax && rates.length === 0) {
      throw new DomainError("Add a tax rate under Settings first.", { field: FIELD });
    }
    if (tax === "reverse_charge") assertBothTaxIds(client);

    const untaxed = UNTAXED.find(({ value }) => value === tax)?.value;
    await tx.client.update({
      where: { id: clientId },
      data: { taxTreatment: untaxed ?? "taxed", taxRateId: untaxed ? null : change.tax },
    });
    await recordAudit(tx, {
      actor,
      clientId,
      action: "client.tax_set",
      summary: "Changed a client's tax treatment",
      before: { tax: labelOf(before) },
      after: { tax: labelOf(tax) },
    });
  });
}
