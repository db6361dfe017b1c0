import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { setTimeouts } from "~/domain/settings-page/save.server";
import { timeoutSchema } from "~/domain/settings-page/schemas.server";
import { currentTimeouts } from "~/domain/settings-page/view.server";
import { MinutesField } from "~/ui/admin/minutes-field";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { EditForm } from "~/ui/kit/edit-form";
import { TextField } from "~/ui/kit/field";
import { onlyEdits } from "~/web/request/edits.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:site.manage", () => json(currentTimeouts()));

export const action = guard("staff:site.manage", (visit) =>
  handleForm(visit, onlyEdits(timeoutSchema, currentTimeouts), async (timeouts, { actor }) => {
    await setTimeouts(actor, timeouts);
    return redirectWithSuccess("/admin/settings", "Sign-in limits saved successfully");
  }),
);

export default function TimeoutDialog(): ReactNode {
  return (
    <Dialog
      title="Configure Timeout"
      description="The limits apply to everyone who is signed in now, you included."
    >
      <EditForm saved={useLoaderData<typeof loader>()}>
        <MinutesField
          name="idleMinutes"
          label="Idle Limit (minutes)"
          hint="A browser that goes unused this long is signed out. A day is 1440."
        />
        <TextField
          name="absoluteHours"
          label="Absolute Limit (hours)"
          hint="A sign-in ends this long after it began, however busy it is. A week is 168."
          type="number"
        />
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}
