import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { moneyField } from "~/domain/basics/fields";
import { clientChoices } from "~/domain/ledger/client-purse.server";
import { purseFields } from "~/domain/ledger/purse-fields.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { sessionMinutesField } from "~/domain/sessions/fields";
import { settings } from "~/domain/settings/store.server";
import { MinutesField } from "~/ui/admin/minutes-field";
import { PurseFields } from "~/ui/admin/sessions/purse-fields";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { TextField } from "~/ui/kit/field";
import { Form, FormActions } from "~/ui/kit/form";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const schema = z.object({
  ...purseFields,
  minutes: sessionMinutesField,
  price: moneyField("Price"),
});

const FAILURE = { failureText: "Failed to create session" };

export const loader = guard("staff:sessions.run", async ({ actor, url }) =>
  json({
    clients: await clientChoices(actor, url.searchParams.get("client")),
    defaults: settings().sessions,
  }),
);

export const action = guard("staff:sessions.run", (visit) =>
  handleForm(
    visit,
    schema,
    async ({ price, ...terms }, { actor }) => {
      await createAfterwardsSession({ actor, ...terms, priceCents: price });
      return redirectWithSuccess("/admin/sessions", "Session created successfully");
    },
    FAILURE,
  ),
);

export default function NewSession(): ReactNode {
  const { clients, defaults } = useLoaderData<typeof loader>();
  return (
    <Dialog
      title="Pay-Afterwards Session"
      description="It draws nothing from the balance. When it ends, the client is billed for the minutes used."
    >
      <Form {...FAILURE}>
        <PurseFields clients={clients} />
        <div className="grid gap-4 sm:grid-cols-2">
          <MinutesField name="minutes" label="Minutes" defaultValue={defaults.maxLengthMinutes} />
          <TextField
            name="price"
            label="Price ($)"
            inputMode="decimal"
            hint="For the full length."
            defaultValue={(defaults.defaultPriceCents / 100).toFixed(2)}
          />
        </div>
        <FormActions>
          <Button busyLabel="Creating...">Create Session</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}
