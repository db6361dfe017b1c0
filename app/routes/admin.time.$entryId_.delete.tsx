import { json } from "@remix-run/node";
import { useLoaderData, useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { formatDate, formatHours } from "~/domain/basics/format";
import { entryToChange } from "~/domain/reports/work/entry-form.server";
import { removeWork } from "~/domain/work/correct.server";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { Notice } from "~/ui/kit/notice";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { sheetPath } from "~/web/shared/time-paths";

const FAILURE = { failureText: "Failed to delete the work" };

export const loader = guard("staff:work.log", async ({ actor, param }) => {
  const { entry, clientName, lock } = await entryToChange({ actor, entryId: param("entryId") });
  const { workedOn: date, usedMinutes: minutes } = entry.session;
  return json({ clientName, lock, date, minutes, covered: entry.accounted.covered });
});

export const action = guard("staff:work.log", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      await removeWork({ actor, entryId: visit.param("entryId") });
      return redirectWithSuccess(sheetPath(visit.url), "Work deleted");
    },
    FAILURE,
  ),
);

export default function DeleteWork(): ReactNode {
  const { clientName, lock, date, minutes, covered } = useLoaderData<typeof loader>();
  const effect =
    covered > 0
      ? `${formatHours(covered)} goes back to the hours that covered it, and the client's statement shows that.`
      : "No hours covered it, so the client's balance stays as it is.";
  return (
    <ConfirmDialog
      {...FAILURE}
      title="Delete Work"
      question="Delete this work and its note? This cannot be undone."
      confirmLabel="Delete Work"
      busyLabel="Deleting..."
      closeTo={sheetPath(useLocation())}
    >
      <Notice
        tone="yellow"
        title={`${clientName} · ${formatHours(minutes)} on ${formatDate(date)}`}
      >
        {lock ?? effect}
      </Notice>
    </ConfirmDialog>
  );
}
