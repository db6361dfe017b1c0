import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { addGridRow } from "~/domain/work/grid.server";
import { gridRowSchema } from "~/domain/work/schemas";
import { Form } from "~/ui/kit/form";
import { SubjectFields } from "~/ui/work/entry-fields";
import { WorkActions, WorkDialog } from "~/ui/work/work-dialog";
import { dayParam, loadWorkChoices, staffParam } from "~/web/pages/work-entry.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { sheetPath } from "~/web/shared/time-paths";

export const loader = guard("staff:work.log", async (visit) => json(await loadWorkChoices(visit)));

export const action = guard("staff:work.log", (visit) =>
  handleForm(visit, gridRowSchema, async (row, { actor }) => {
    const isNew = await addGridRow({
      actor,
      ...row,
      staffId: staffParam(visit),
      date: dayParam(visit),
    });
    return redirectWithSuccess(
      sheetPath(visit.url),
      isNew ? "Row added" : "This week has that row already",
    );
  }),
);

export default function AddRow(): ReactNode {
  const choices = useLoaderData<typeof loader>();
  return (
    <WorkDialog title="Add a Row" choices={choices}>
      <Form>
        <SubjectFields choices={choices} />
        <WorkActions label="Add Row" />
      </Form>
    </WorkDialog>
  );
}
