import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { minutesField } from "~/domain/basics/duration";
import { formatHours } from "~/domain/basics/format";
import { clientChoices } from "~/domain/ledger/client-purse.server";
import { expiryField, MAX_LOT_MINUTES, reasonField } from "~/domain/ledger/fields";
import { grantHours } from "~/domain/ledger/grant.server";
import { purseFields } from "~/domain/ledger/purse-fields.server";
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
  minutes: minutesField("Minutes", { min: 1, max: MAX_LOT_MINUTES }),
  reason: reasonField,
  expiresOn: expiryField,
});

const FAILURE = { failureText: "Failed to grant hours" };

export const loader = guard("staff:hours.adjust", async ({ actor, url }) =>
  json(await clientChoices(actor, url.searchParams.get("client"))),
);

export const action = guard("staff:hours.adjust", (visit) =>
  handleForm(
    visit,
    schema,
    async (grant, { actor }) => {
      await grantHours({ actor, ...grant });
      return redirectWithSuccess(
        "/admin/sessions?tab=hours",
        `Granted ${formatHours(grant.minutes)} successfully`,
      );
    },
    FAILURE,
  ),
);

export default function GrantHours(): ReactNode {
  const clients = useLoaderData<typeof loader>();
  return (
    <Dialog title="Grant Hours" description="Adds time to a client's balance, free of charge.">
      <Form {...FAILURE}>
        <PurseFields clients={clients} />
        <div className="grid gap-4 sm:grid-cols-2">
          <MinutesField name="minutes" label="Minutes" defaultValue={60} />
          <TextField name="expiresOn" type="date" label="Expiry Date (optional)" />
        </div>
        <TextField
          name="reason"
          label="Reason (optional)"
          hint="The client sees it on their statement."
        />
        <FormActions>
          <Button busyLabel="Granting...">Grant Hours</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}
