import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { lineField, optional } from "~/domain/basics/fields";
import { settings } from "~/domain/settings/store.server";
import { restoreTaxRate, setDefaultTaxRate, taxSettings } from "~/domain/tax/manage.server";
import { DefaultRateCard, TaxRatesTable } from "~/ui/admin/settings/tax-cards";
import { DialogLink } from "~/ui/kit/dialog";
import { Page } from "~/ui/kit/page";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

const PATH = "/admin/settings/tax";

export const meta = privateMeta("Tax Rates");

export const loader = guard("staff:site.manage", async ({ actor, url }) =>
  json(await taxSettings(actor, pageParam(url))),
);

export const action = guard("staff:site.manage", (visit) =>
  handleForms(visit, {
    default: form(
      onlyEdits(z.object({ defaultRateId: optional(lineField("Default rate")) }), () => ({
        defaultRateId: settings().tax.defaultRateId,
      })),
      async ({ defaultRateId }, { actor }) => {
        await setDefaultTaxRate(actor, defaultRateId);
        return redirectWithSuccess(PATH, "Default rate saved. It applies to new orders.");
      },
    ),
    restore: form(z.object({ rateId: lineField("Rate") }), async ({ rateId }, { actor }) => {
      await restoreTaxRate(actor, rateId);
      return redirectWithSuccess(PATH, "The rate is in use again.");
    }),
  }),
);

export default function TaxRatesPage(): ReactNode {
  const { rates, choices, defaultRateId } = useLoaderData<typeof loader>();
  return (
    <Page
      title="Tax Rates"
      description="Your prices are net, and tax is added to them. Which rate the law requires is for you to decide."
      back={{ to: "/admin/settings", label: "Settings" }}
      actions={
        <DialogLink to="new" variant="primary" size="md">
          <Plus />
          Add Tax Rate
        </DialogLink>
      }
    >
      <TaxRatesTable rates={rates} />
      {choices.length > 0 && <DefaultRateCard choices={choices} defaultRateId={defaultRateId} />}
      <Outlet />
    </Page>
  );
}
