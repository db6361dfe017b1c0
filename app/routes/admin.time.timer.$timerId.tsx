import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { timerToSave } from "~/domain/reports/work/entry-form.server";
import {
  describeDeskTimer,
  discardDeskTimer,
  saveDeskTimer,
} from "~/domain/work/desk-timers.server";
import { entrySchema, timerDetailsSchema } from "~/domain/work/schemas";
import { NothingToDo } from "~/ui/admin/payments/nothing-to-do";
import { DiscardTimerDialog, TimerDialog } from "~/ui/work/timer-dialog";
import { describeSaved, loadWorkChoices } from "~/web/pages/work-entry.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { sheetPath } from "~/web/shared/time-paths";

export const loader = guard("staff:work.log", async (visit) => {
  const timer = await timerToSave({ actor: visit.actor, timerId: visit.param("timerId") });
  if (!timer) return json(null);
  return json({
    timer,
    choices: await loadWorkChoices(visit, {
      clientId: timer.fields.clientId,
      isTest: timer.fields.isTest,
    }),
    isDiscarding: visit.url.searchParams.has("discard"),
  });
});

export const action = guard("staff:work.log", (visit) => {
  const timerId = visit.param("timerId");
  return handleForms(visit, {
    save: form(
      entrySchema,
      async (work, { actor }) => {
        const saved = await saveDeskTimer({ actor, timerId, ...work });
        return redirectWithSuccess(sheetPath(visit.url, saved.date), describeSaved(saved));
      },
      { failureText: "Failed to save the work" },
    ),
    describe: form(timerDetailsSchema, async (details, { actor }) => {
      await describeDeskTimer({ actor, timerId, ...details });
      return redirectWithSuccess(sheetPath(visit.url), "Timer details saved");
    }),
    discard: form(z.object({}), async (_values, { actor }) => {
      await discardDeskTimer({ actor, timerId });
      return redirectWithSuccess(sheetPath(visit.url), "Timer discarded");
    }),
  });
});

export default function TimerRoute(): ReactNode {
  const page = useLoaderData<typeof loader>();
  if (!page) {
    return (
      <NothingToDo title="Timer" back="Open the Timesheet">
        This timer has already been saved or discarded.
      </NothingToDo>
    );
  }
  const { timer, choices, isDiscarding } = page;
  return isDiscarding ? (
    <DiscardTimerDialog timer={timer} />
  ) : (
    <TimerDialog timer={timer} choices={choices} />
  );
}
