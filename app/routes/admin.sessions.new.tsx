import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { moneyField, optional } from "~/domain/basics/fields";
import { formatMoney } from "~/domain/basics/format";
import { anyClientHasRates } from "~/domain/clients/choices.server";
import { purseFields } from "~/domain/ledger/purse-fields.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { sessionMinutesField } from "~/domain/sessions/fields";
import { settings } from "~/domain/settings/store.server";
import { MinutesField } from "~/ui/admin/minutes-field";
import { PurseDialog } from "~/ui/admin/sessions/purse-dialog";
import { TextField } from "~/ui/kit/field";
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
  const { defaults, hasOwnRates, ...choices } = useLoaderData<typeof loader>();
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
        <TextField
          name="price"
          label="Price ($)"
          inputMode="decimal"
          hint={
            hasOwnRates
              ? `For the full length. Leave it empty for the client's own rate, or ${formatMoney(defaults.defaultPriceCents)} if it has none.`
              : "For the full length."
          }
          defaultValue={hasOwnRates ? "" : (defaults.defaultPriceCents / 100).toFixed(2)}
        />
      </div>
    </PurseDialog>
  );
}
