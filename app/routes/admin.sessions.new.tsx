import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { amountText, currencySign } from "~/domain/basics/currency";
import { moneyField, optional } from "~/domain/basics/fields";
import { formatMoney } from "~/domain/basics/format";
import { anyClientHasRates } from "~/domain/clients/choices.server";
import { purseFields } from "~/domain/ledger/purse-fields.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { sessionMinutesField } from "~/domain/sessions/fields";
import { settings } from "~/domain/settings/store.server";
import { hasTaxRates } from "~/domain/tax/manage.server";
import { MinutesField } from "~/ui/admin/minutes-field";
import { PurseDialog } from "~/ui/admin/sessions/purse-dialog";
import { MoneyField } from "~/ui/kit/money-field";
import { loadPurseChoices } from "~/web/pages/client-picker.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { backParam } from "~/web/shared/urls";

const schema = z.object({
  ...purseFields,
  minutes: sessionMinutesField,
  price: optional(moneyField("Price")),
});

const FAILURE = { failureText: "Failed to create session" };

export const loader = guard("staff:sessions.run", async (visit) =>
  json({
    ...(await loadPurseChoices(visit, { withPeople: "attendees" })),
    hasOwnRates: await anyClientHasRates(visit.actor),
    hasTax: await hasTaxRates(),
    defaults: settings().sessions,
  }),
);

export const action = guard("staff:sessions.run", (visit) =>
  handleForm(
    visit,
    schema,
    async ({ price, ...terms }, { actor }) => {
      await createAfterwardsSession({ actor, ...terms, priceCents: price });
      return redirectWithSuccess(
        backParam(visit.url) ?? "/admin/sessions",
        "Session created successfully",
      );
    },
    FAILURE,
  ),
);

export default function NewSession(): ReactNode {
  const { defaults, hasOwnRates, hasTax, ...choices } = useLoaderData<typeof loader>();
  const scope = `For the full length${hasTax ? ", before the tax that the bill adds" : ""}.`;
  return (
    <PurseDialog
      title="Pay-Afterwards Session"
      description="It draws nothing from the balance. When it ends, the client is billed for the minutes used."
      choices={choices}
      submitLabel="Create Session"
      busyLabel="Creating..."
      {...FAILURE}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <MinutesField name="minutes" label="Minutes" defaultValue={defaults.maxLengthMinutes} />
        <MoneyField
          name="price"
          label={`Price (${currencySign()})`}
          hint={
            hasOwnRates
              ? `${scope} Leave it empty for the client's own rate, or ${formatMoney(defaults.defaultPriceCents)} if it has none.`
              : scope
          }
          defaultValue={hasOwnRates ? "" : amountText(defaults.defaultPriceCents)}
        />
      </div>
    </PurseDialog>
  );
}
