import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import type { TimerToSave } from "~/domain/reports/work/entry-form.server";
import { formatElapsed } from "~/domain/work/desk-timer";
import { formatLength } from "~/domain/work/length";
import type { WorkChoices } from "~/web/pages/work-entry.server";
import { sheetPath } from "~/web/shared/time-paths";
import { useElapsedSeconds } from "../hooks/use-elapsed-seconds";
import { ButtonLink } from "../kit/button";
import { ConfirmDialog } from "../kit/dialog";
import { Form, HiddenFields } from "../kit/form";
import { useQueryLink } from "../scheduling/use-query-link";
import { EntryFields, NoteFields, SubjectFields } from "./entry-fields";
import { WorkActions, WorkDialog } from "./work-dialog";

function useReading({ isRunning, elapsedMs }: TimerToSave): string {
  return formatElapsed(useElapsedSeconds({ isRunning, elapsedMs, allottedMs: Infinity }));
}

/** A running timer takes its details here, and a stopped one becomes an entry. */
export function TimerDialog({
  timer,
  choices,
}: {
  timer: TimerToSave;
  choices: WorkChoices;
}): ReactNode {
  const { fields, isRunning, date, minutes, cause } = timer;
  const linkWith = useQueryLink();
  const reading = useReading(timer);
  const defaults = {
    service: fields.service ?? "",
    project: fields.projectId ?? "",
    note: fields.note ?? "",
    date,
    duration: minutes ? formatLength(minutes) : "",
    ...(fields.isNotCharged && { notCharged: "on" }),
  };
  const discard = (
    <ButtonLink
      to={linkWith({ discard: "yes" })}
      variant="dangerGhost"
      preventScrollReset
      className="sm:ml-auto"
    >
      Discard
    </ButtonLink>
  );

  if (isRunning) {
    return (
      <WorkDialog
        title="Running Timer"
        description={`${reading} so far. The client sees nothing until it is saved.`}
        choices={choices}
      >
        <Form key="running" intent="describe" defaults={defaults}>
          <SubjectFields choices={choices} />
          <NoteFields />
          <WorkActions label="Save Details">{discard}</WorkActions>
        </Form>
      </WorkDialog>
    );
  }
  return (
    <WorkDialog
      title="Finish the Entry"
      description={`The timer stopped at ${reading}.`}
      choices={choices}
      notice={cause}
    >
      <Form key="stopped" intent="save" defaults={defaults} failureText="Failed to save the work">
        <EntryFields choices={choices} />
        <WorkActions label="Save Work">{discard}</WorkActions>
      </Form>
    </WorkDialog>
  );
}

export function DiscardTimerDialog({ timer }: { timer: TimerToSave }): ReactNode {
  const reading = useReading(timer);
  return (
    <ConfirmDialog
      title="Discard Timer"
      question={`Discard this timer? Its ${reading} will not be recorded, and this cannot be undone.`}
      confirmLabel="Discard Timer"
      closeTo={sheetPath(useLocation())}
    >
      <HiddenFields values={{ intent: "discard" }} />
    </ConfirmDialog>
  );
}
