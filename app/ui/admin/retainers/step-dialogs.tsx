import type { ReactNode } from "react";
import { formatDate, formatMoney } from "~/domain/basics/format";
import { describeKeptHours } from "~/domain/periods/terms";
import type { RetainerFile } from "~/domain/retainers/admin-list.server";
import { type CourseStep, STEPS_FROM } from "~/domain/retainers/standing";
import type { SavedValues } from "~/web/shared/saved-values";
import { ConfirmDialog, Dialog, SaveActions } from "../../kit/dialog";
import { EditForm } from "../../kit/edit-form";
import { describeCourse } from "../../retainers/retainer-badge";
import { TermsFields } from "../../retainers/terms-fields";
import { NothingToDo } from "../payments/nothing-to-do";
import { BillingFields, NameField } from "./retainer-fields";

interface Question {
  title: string;
  question: string;
  confirmLabel: string;
  busyLabel: string;
}

const BACK = "Back to the Retainer";

function pauseQuestion({ retainer }: RetainerFile): Question {
  return {
    title: "Pause Retainer",
    question: `From ${formatDate(retainer.renewsOn)} it brings no new hours and no fee, until you resume it. Any overage is still invoiced. ${describeKeptHours(retainer)} The client is told.`,
    confirmLabel: "Pause",
    busyLabel: "Pausing...",
  };
}

function endQuestion({ retainer }: RetainerFile): Question {
  const { lastDayIfEnded: lastDay, state } = retainer;
  const when =
    lastDay && state !== "waiting"
      ? `It ends on ${formatDate(lastDay)}, and until then you can take that back. Any overage is invoiced the day after.`
      : `It ends at once, which cannot be undone. Any overage ${lastDay ? "is invoiced now" : "stays unbilled work"}.`;
  return {
    title: "End Retainer",
    question: `${when} ${describeKeptHours(retainer)} The client is told.`,
    confirmLabel: "End Retainer",
    busyLabel: "Ending...",
  };
}

function resumeQuestion({ retainer: { renewsOn, pausedFromOn, endsOn } }: RetainerFile): Question {
  const day = formatDate(renewsOn);
  const outcome =
    endsOn && pausedFromOn
      ? `It no longer ends, but pauses on ${day}.`
      : `Its next period begins on ${day}, and is billed as usual.`;
  return {
    title: "Resume Retainer",
    question: `${outcome} The client is told.`,
    confirmLabel: "Resume",
    busyLabel: "Resuming...",
  };
}

function renewQuestion({ retainer, hold, needsReview }: RetainerFile): Question {
  const count = hold?.renewals ?? 1;
  const total = formatMoney(retainer.prices?.nextBill?.totalCents ?? 0);
  const sent =
    retainer.prices?.method === "stripe"
      ? "issued, mailed and charged to the client's card"
      : "issued and mailed";
  const billing =
    count > 1
      ? `The ${count} periods from ${formatDate(retainer.renewsOn)} open now, and their invoices wait as drafts.`
      : `The period from ${formatDate(retainer.renewsOn)} opens now, and its invoice of ${total} ${needsReview ? "waits as a draft" : `is ${sent}`}.`;
  return {
    title: "Renew Now",
    question: `${billing} Unbilled work since then draws on the new hours.`,
    confirmLabel: "Renew Now",
    busyLabel: "Renewing...",
  };
}

const QUESTIONS = {
  pause: pauseQuestion,
  end: endQuestion,
  resume: resumeQuestion,
  renew: renewQuestion,
};

export function CourseDialog({ step, file }: { step: CourseStep; file: RetainerFile }): ReactNode {
  const question = QUESTIONS[step](file);
  const { state, renewsOn } = file.retainer;
  if (!STEPS_FROM[state].includes(step)) {
    return (
      <NothingToDo
        title={question.title}
      >{`Nothing to do. ${describeCourse(file.retainer)}.`}</NothingToDo>
    );
  }
  return (
    <ConfirmDialog
      {...question}
      variant={step === "resume" || step === "renew" ? "primary" : "danger"}
      cancelLabel="Go Back"
    >
      <input type="hidden" name="renewsOn" value={renewsOn} />
    </ConfirmDialog>
  );
}

export function ChangeDialog({
  file,
  saved,
}: {
  file: RetainerFile;
  saved: SavedValues;
}): ReactNode {
  const { state, renewsOn } = file.retainer;
  if (state === "ended")
    return (
      <NothingToDo back={BACK} title="Change Retainer">
        This retainer has ended.
      </NothingToDo>
    );
  const from = state === "active" ? `, on ${formatDate(renewsOn)}` : "";
  return (
    <Dialog
      title="Change Retainer"
      description={`New hours, prices and rollover take effect with the next period${from}, and the client is told of them.`}
    >
      <EditForm saved={saved}>
        <NameField />
        <TermsFields savedService={saved.service} />
        <BillingFields offersCard={file.canChargeCard || saved.chargesCard === true} />
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}
