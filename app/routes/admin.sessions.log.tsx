import { json } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { formatCount } from "~/domain/basics/format";
import { purseFields } from "~/domain/ledger/purse-fields.server";
import { logWork } from "~/domain/sessions/add.server";
import { sessionMinutesField, workNoteField } from "~/domain/sessions/fields";
import { MinutesField } from "~/ui/admin/minutes-field";
import { PurseDialog } from "~/ui/admin/sessions/purse-dialog";
import { TextArea } from "~/ui/kit/field";
import { loadPurseChoices } from "~/web/pages/client-picker.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { backParam } from "~/web/shared/urls";

const schema = z.object({ ...purseFields, minutes: sessionMinutesField, note: workNoteField });

const FAILURE = { failureText: "Failed to log work" };

export const loader = guard("staff:sessions.run", async (visit) =>
  json(await loadPurseChoices(visit, { withPeople: "attendees" })),
);

export const action = guard("staff:sessions.run", (visit) =>
  handleForm(
    visit,
    schema,
    async (work, { actor }) => {
      await logWork({ actor, ...work });
      return redirectWithSuccess(
        backParam(visit.url) ?? "/admin/sessions",
        `Logged ${formatCount(work.minutes, "minute")} successfully`,
      );
    },
    FAILURE,
  ),
);

export default function LogWork(): ReactNode {
  const choices = useLoaderData<typeof loader>();
  return (
    <PurseDialog
      title="Log Work"
      description="For work done off the clock. Its minutes come out of the client's balance."
      choices={choices}
      submitLabel="Log Work"
      busyLabel="Logging..."
      {...FAILURE}
    >
      <MinutesField name="minutes" label="Minutes" />
      <TextArea name="note" label="Work Note" hint="The client sees it on their statement." />
      <p className="text-sm text-muted">
        For an earlier day, or for more than the balance holds,{" "}
        <Link to="/admin/time/new" className="link">
          add it under Time
        </Link>
        .
      </p>
    </PurseDialog>
  );
}
