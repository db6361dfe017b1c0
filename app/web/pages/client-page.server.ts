/** The loader and the forms of a client's page in the panel. */
import type { TypedResponse } from "@remix-run/node";
import { updateBillingDetails } from "~/domain/accounts/profile.server";
import { billingDetailsSchema } from "~/domain/accounts/schemas";
import {
  type ClientDetails,
  clientDetails,
  clientNotes,
  type ClientOverview,
  clientOverview,
  type UsualConsultant,
  usualConsultant,
} from "~/domain/clients/file.server";
import {
  clientNotesSchema,
  consultantSchema,
  ownRatesSchema,
  saveClientNotes,
  setOwnRates,
  setTerms,
  setUsualConsultant,
  termsSchema,
} from "~/domain/clients/settings.server";
import {
  clientTaxSchema,
  setTaxTreatment,
  treatmentChoice,
} from "~/domain/clients/tax-treatment.server";
import { typedRates } from "~/domain/clients/typed-rates";
import { type ClientWork, workOfClient } from "~/domain/reports/work/projects.server";
import { retainersOfClient } from "~/domain/retainers/admin-list.server";
import type { RetainerOverview } from "~/domain/retainers/overview.server";
import { onlyEdits } from "../request/edits.server";
import { form, type FormHandler } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess } from "../request/toast.server";
import type { SavedValues } from "../shared/saved-values";
import { pathOf } from "../shared/urls";
import { loadStatement, type ShownStatement } from "./statement-query.server";

export type ClientTab =
  | {
      name: "overview";
      overview: ClientOverview;
      consultant: UsualConsultant;
      work: ClientWork;
      retainers: RetainerOverview[];
    }
  | { name: "statement"; shown: ShownStatement }
  | { name: "billing"; details: ClientDetails };

export async function loadClientTab(visit: Visit, clientId: string): Promise<ClientTab> {
  const { actor, url } = visit;
  const name = url.searchParams.get("tab");
  if (name === "statement") return { name, shown: await loadStatement(visit, clientId) };
  if (name === "billing") return { name, details: await clientDetails(actor, clientId) };
  return {
    name: "overview",
    overview: await clientOverview(actor, clientId),
    consultant: await usualConsultant(actor, clientId),
    work: await workOfClient(actor, clientId),
    retainers: await retainersOfClient(actor, clientId),
  };
}

export function clientForms(visit: Visit): Record<string, FormHandler<TypedResponse<never>>> {
  const { actor } = visit;
  const clientId = visit.param("clientId");
  const change = { actor, clientId };
  const done = (message: string): Promise<TypedResponse<never>> =>
    redirectWithSuccess(pathOf(visit.url), message);
  const savedBilling = async (): Promise<SavedValues> =>
    (await clientDetails(actor, clientId)).billing;

  return {
    notes: form(
      onlyEdits(clientNotesSchema, () => clientNotes(actor, clientId)),
      async ({ notes }) => {
        await saveClientNotes({ ...change, notes });
        return done("Notes saved");
      },
    ),
    consultant: form(
      onlyEdits(consultantSchema, async () => ({
        consultantId: (await usualConsultant(actor, clientId)).consultantId,
      })),
      async ({ consultantId }) => {
        await setUsualConsultant({ ...change, consultantId });
        return done("Usual consultant saved");
      },
    ),
    billing: form(onlyEdits(billingDetailsSchema, savedBilling), async (details) => {
      await updateBillingDetails({ ...change, details });
      return done("Billing details saved");
    }),
    terms: form(onlyEdits(termsSchema, savedBilling), async ({ termsDays }) => {
      await setTerms({ ...change, termsDays });
      return done("Payment terms saved");
    }),
    tax: form(
      onlyEdits(clientTaxSchema, async () => ({
        tax: (await treatmentChoice(actor, clientId))?.tax ?? "",
      })),
      async ({ tax }) => {
        await setTaxTreatment({ ...change, tax });
        return done("Tax treatment saved");
      },
    ),
    rates: form(
      onlyEdits(ownRatesSchema, async () =>
        typedRates((await clientDetails(actor, clientId)).rates),
      ),
      async (rates) => {
        await setOwnRates({ ...change, rates });
        return done("Rates saved");
      },
    ),
  };
}
