import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { settings } from "~/domain/settings/store.server";
import { taxRateSchema, typedTaxRate } from "~/domain/tax/fields";
import {
  addTaxRate,
  archiveTaxRate,
  editTaxRate,
  findTaxRate,
  hasTaxRates,
} from "~/domain/tax/manage.server";
import { AddRateDialog, ArchiveRateDialog, EditRateDialog } from "~/ui/admin/settings/tax-dialogs";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForm, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const PATH = "/admin/settings/tax";
/** Stands in the address for a rate that is being added. */
const NEW = "new";

export const loader = guard("staff:site.manage", async ({ actor, param, url }) =>
  json({
    rate: param("rateId") === NEW ? null : await findTaxRate(actor, param("rateId")),
    isFirst: !(await hasTaxRates()),
    asksToArchive: url.searchParams.has("archive"),
  }),
);

export const action = guard("staff:site.manage", (visit) => {
  const id = visit.param("rateId");
  if (id === NEW) {
    return handleForm(visit, taxRateSchema, async (terms, { actor }) => {
      const { isDefault } = await addTaxRate(actor, terms);
      const effect = isDefault
        ? "It is your default rate, so it is added to every new order from now on."
        : "Choose it as the default, for a client or on an invoice's line.";
      return redirectWithSuccess(PATH, `Tax rate added. ${effect}`);
    });
  }
  return handleForms(visit, {
    save: form(
      onlyEdits(taxRateSchema, async () => typedTaxRate(await findTaxRate(visit.actor, id))),
      async (terms, { actor }) => {
        await editTaxRate(actor, id, terms);
        return redirectWithSuccess(PATH, "Tax rate saved. It applies to new orders.");
      },
    ),
    archive: form(z.unknown(), async (_values, { actor }) => {
      await archiveTaxRate(actor, id);
      const effect = settings().tax.defaultRateId ? "" : " The site has no default rate.";
      return redirectWithSuccess(PATH, `Tax rate archived.${effect}`);
    }),
  });
});

export default function TaxRateDialog(): ReactNode {
  const { rate, isFirst, asksToArchive } = useLoaderData<typeof loader>();
  if (!rate) return <AddRateDialog isFirst={isFirst} />;
  return asksToArchive ? <ArchiveRateDialog rate={rate} /> : <EditRateDialog rate={rate} />;
}
