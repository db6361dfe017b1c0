import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { entryToChange } from "~/domain/reports/work/entry-form.server";
import { correctWork } from "~/domain/work/correct.server";
import { describeAccount } from "~/domain/work/fates";
import { entrySchema } from "~/domain/work/schemas";
import { EditForm } from "~/ui/kit/edit-form";
import { EntryFields } from "~/ui/work/entry-fields";
import { WorkActions, WorkDialog } from "~/ui/work/work-dialog";
import {
  describeSaved,
  loadWorkChoices,
  savedEntry,
  savedEntryNow,
} from "~/web/pages/work-entry.server";
import { onlyEdits } from "~/web/request/edits.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { sheetPath } from "~/web/shared/time-paths";

const FAILURE = { failureText: "Failed to save the work" };

export const loader = guard("staff:work.log", async (visit) => {
  const { entry, lock } = await entryToChange({
    actor: visit.actor,
    entryId: visit.param("entryId"),
  });
  const { session, accounted } = entry;
  return json({
    lock,
    accounted,
    saved: savedEntry(entry),
    choices: await loadWorkChoices(visit, { entry, clientId: session.clientId }),
  });
});

export const action = guard("staff:work.log", (visit) => {
  const entryId = visit.param("entryId");
  return handleForm(
    visit,
    onlyEdits(entrySchema, () => savedEntryNow({ actor: visit.actor, entryId })),
    async (work, { actor }) => {
      const saved = await correctWork({ actor, entryId, ...work });
      return redirectWithSuccess(sheetPath(visit.url, saved.date), describeSaved(saved));
    },
    FAILURE,
  );
});

export default function EditWork(): ReactNode {
  const { lock, accounted, saved, choices } = useLoaderData<typeof loader>();
  return (
    <WorkDialog
      title="Edit Work"
      description={`Now ${describeAccount(accounted)}.`}
      choices={choices}
      notice={lock}
    >
      <EditForm {...FAILURE} saved={saved}>
        <EntryFields choices={choices} before={accounted} />
        <WorkActions label="Save Changes" />
      </EditForm>
    </WorkDialog>
  );
}
