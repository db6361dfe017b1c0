import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { currencyName } from "~/domain/basics/currency";
import { formatMoney } from "~/domain/basics/format";
import { siteFormats } from "~/domain/basics/formats";
import { formatsSchema, formatsView, saveFormats } from "~/domain/settings-page/formats.server";
import { FORMAT_CHOICES } from "~/ui/admin/settings/formats-card";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { EditForm } from "~/ui/kit/edit-form";
import { SelectField } from "~/ui/kit/field";
import { onlyEdits } from "~/web/request/edits.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess, redirectWithToast } from "~/web/request/toast.server";

const PATH = "/admin/settings";

export const loader = guard("staff:site.manage", async ({ actor }) =>
  json(await formatsView(actor)),
);

export const action = guard("staff:site.manage", (visit) =>
  handleForm(visit, onlyEdits(formatsSchema, siteFormats), async (values, { actor }) => {
    const { hasNewCurrency } = await saveFormats(actor, values);
    if (!hasNewCurrency) return redirectWithSuccess(PATH, "Formats saved. They are in effect now.");
    return redirectWithToast(PATH, {
      title: "Currency Changed",
      description: `Prices are now in ${currencyName()}. Nothing was converted, so check your hourly rates.`,
    });
  }),
);

export default function FormatsDialog(): ReactNode {
  const { formats, currencies, currencyLock } = useLoaderData<typeof loader>();
  const example = `${formatMoney(15_000, "usd")} becomes ${formatMoney(15_000, "eur")}, or ${formatMoney(15_000, "jpy")} in a currency without decimals`;
  return (
    <Dialog
      title="Currency and Formats"
      description="They apply to everyone. Documents already issued keep theirs."
    >
      <EditForm saved={formats} className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <SelectField
          name="currency"
          label="Currency"
          options={currencies}
          disabled={currencyLock !== null}
          hint={
            currencyLock ??
            `Your first real order or invoice fixes it for good. A change converts nothing: rates and the value of hours keep their digits, so ${example}.`
          }
          className="col-span-full"
        />
        {FORMAT_CHOICES.map(({ name, label, options }) => (
          <SelectField key={name} name={name} label={label} options={options} />
        ))}
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}
