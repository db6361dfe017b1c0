import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { minutesField } from "~/domain/basics/duration";
import { formatHours } from "~/domain/basics/format";
import { expiryField, MAX_LOT_MINUTES, reasonField } from "~/domain/ledger/fields";
import { grantHours } from "~/domain/ledger/grant.server";
import { hoursServiceField, purseFields } from "~/domain/ledger/purse-fields.server";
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
  service: hoursServiceField,
  minutes: minutesField("Minutes", { min: 1, max: MAX_LOT_MINUTES }),
  reason: reasonField,
  expiresOn: expiryField,
});

const FAILURE = { failureText: "Failed to grant hours" };

export const loader = guard("staff:hours.adjust", async (visit) =>
  json(await loadPurseChoices(visit)),
);

export const action = guard("staff:hours.adjust", (visit) =>
  handleForm(
    visit,
    schema,
    async (grant, { actor }) => {
      await grantHours({ actor, ...grant });
      return redirectWithSuccess(
        backParam(visit.url) ?? "/admin/sessions?tab=hours",
        `Granted ${formatHours(grant.minutes)} successfully`,
      );
    },
    FAILURE,
  ),
);

export default function GrantHours(): ReactNode {
  const choices = useLoaderData<typeof loader>();
  return (
    <PurseDialog
      title="Grant Hours"
      description="Adds time to a client's balance, free of charge."
      choices={choices}
      offersAnyService
      submitLabel="Grant Hours"
      busyLabel="Granting..."
      {...FAILURE}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <MinutesField name="minutes" label="Minutes" defaultValue={60} />
        <TextField name="expiresOn" type="date" label="Expiry Date (optional)" />
      </div>
      <TextField
        name="reason"
        label="Reason (optional)"
        hint="The client sees it on their statement."
      />
    </PurseDialog>
  );
}
