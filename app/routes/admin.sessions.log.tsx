import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { formatCount } from "~/domain/basics/format";
import { clientChoices } from "~/domain/ledger/client-purse.server";
import { purseFields } from "~/domain/ledger/purse-fields.server";
import { logWork } from "~/domain/sessions/add.server";
import { sessionMinutesField, workNoteField } from "~/domain/sessions/fields";
import { MinutesField } from "~/ui/admin/minutes-field";
import { PurseFields } from "~/ui/admin/sessions/purse-fields";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { TextArea } from "~/ui/kit/field";
import { Form, FormActions } from "~/ui/kit/form";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const schema = z.object({ ...purseFields, minutes: sessionMinutesField, note: workNoteField });

const FAILURE = { failureText: "Failed to log work" };

export const loader = guard("staff:sessions.run", async ({ actor, url }) =>
  json(await clientChoices(actor, url.searchParams.get("client"))),
);

export const action = guard("staff:sessions.run", (visit) =>
  handleForm(
    visit,
    schema,
    async (work, { actor }) => {
      await logWork({ actor, ...work });
      return redirectWithSuccess(
        "/admin/sessions",
        `Logged ${formatCount(work.minutes, "minute")} successfully`,
      );
    },
    FAILURE,
  ),
);

export default function LogWork(): ReactNode {
  const clients = useLoaderData<typeof loader>();
  return (
    <Dialog
      title="Log Work"
      description="For work done off the clock. Its minutes come out of the client's balance."
    >
      <Form {...FAILURE}>
        <PurseFields clients={clients} />
        <MinutesField name="minutes" label="Minutes" />
        <TextArea name="note" label="Work Note" hint="The client sees it on their statement." />
        <FormActions>
          <Button busyLabel="Logging...">Log Work</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}
