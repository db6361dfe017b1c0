import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { addWork } from "~/domain/work/enter.server";
import { entrySchema } from "~/domain/work/schemas";
import { Form } from "~/ui/kit/form";
import { EntryFields } from "~/ui/work/entry-fields";
import { WorkActions, WorkDialog } from "~/ui/work/work-dialog";
import {
  dayParam,
  describeSaved,
  loadWorkChoices,
  staffParam,
} from "~/web/pages/work-entry.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { sheetPath } from "~/web/shared/time-paths";

const FAILURE = { failureText: "Failed to save the work" };

export const loader = guard("staff:work.log", async (visit) =>
  json({
    choices: await loadWorkChoices(
      visit,
      namesClient(visit.url) ? { withPeople: "attendees" } : {},
    ),
    date: dayParam(visit),
    hidden: { staff: staffParam(visit), ticket: visit.url.searchParams.get("ticket") },
  }),
);

/** A company's people would crowd a list of several clients. */
function namesClient({ searchParams }: URL): boolean {
  return Boolean(searchParams.get("find") || searchParams.get("client"));
}

export const action = guard("staff:work.log", (visit) =>
  handleForm(
    visit,
    entrySchema,
    async (work, { actor }) => {
      const saved = await addWork({ actor, ...work });
      return redirectWithSuccess(sheetPath(visit.url, saved.date), describeSaved(saved));
    },
    FAILURE,
  ),
);

export default function AddWork(): ReactNode {
  const { choices, date, hidden } = useLoaderData<typeof loader>();
  return (
    <WorkDialog title="Add Work" choices={choices}>
      <Form {...FAILURE} hidden={hidden} defaults={{ date }}>
        <EntryFields choices={choices} />
        <WorkActions label="Save Work" />
      </Form>
    </WorkDialog>
  );
}
