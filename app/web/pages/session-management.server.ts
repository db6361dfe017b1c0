import { redirect, type TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { can } from "~/domain/access/permissions";
import type { Principal } from "~/domain/access/principal";
import { checkboxField, choiceField, lineField } from "~/domain/basics/fields";
import { formatCount, formatMoney } from "~/domain/basics/format";
import { addMinutes, deductMinutes } from "~/domain/ledger/adjust-lot.server";
import { QUICK_MINUTES } from "~/domain/ledger/fields";
import { offScheduleStart } from "~/domain/reports/sessions/admin-list.server";
import type { Completion } from "~/domain/sessions/complete.server";
import { optionalWorkNoteField } from "~/domain/sessions/fields";
import {
  pauseTimer,
  resumeTimer,
  startTimer,
  stopTimer,
} from "~/domain/sessions/timer-steps.server";
import { form, type FormHandler } from "../request/forms.server";
import { redirectWithSuccess, redirectWithToast } from "../request/toast.server";
import {
  AUTO_COMPLETED,
  HOURS_FAILURE,
  listPath,
  TIMER_FAILURES,
} from "../shared/session-management";

type Forms = Record<string, FormHandler<TypedResponse<never>>>;

/** A note that is as the page showed it was not edited, and must not undo another tab's. */
const step = z
  .object({
    sessionId: lineField("Session"),
    note: optionalWorkNoteField.optional(),
    shownNote: optionalWorkNoteField.optional(),
  })
  .transform(({ note, shownNote, sessionId }) => ({
    sessionId,
    note: note === shownNote ? undefined : note,
  }));

/** Only the row's button sends `asksFirst`. The dialog that asks, and any program, start at once. */
const start = z.object({ sessionId: lineField("Session"), asksFirst: checkboxField });

const quickAdjustment = z.object({
  lotId: lineField("Hours package"),
  minutes: choiceField(QUICK_MINUTES, "Choose 30 or 60 minutes").transform(Number),
});

function whatFollows(actor: Principal, completion: Completion): string {
  const { paysAfterwards, billedCents, releasedMinutes } = completion;
  if (completion.isLeftUnbilled) return "It is left as unbilled work, and no bill was sent.";
  if (billedCents !== null && !can(actor, "orders.read")) return "The client has been billed.";
  if (billedCents !== null) return `Processing payment of ${formatMoney(billedCents)}...`;
  if (paysAfterwards) return "That is too little to bill.";
  return `Prepaid, with ${formatCount(releasedMinutes, "minute")} left unused.`;
}

function stopForm(back: string, leavesUnbilled: boolean): Forms[string] {
  return form(
    step,
    async (values, { actor }) => {
      const outcome = await stopTimer({ actor, ...values, leavesUnbilled });
      if (outcome === "ran-out") return redirectWithToast(back, AUTO_COMPLETED);
      return redirectWithToast(back, {
        title: "Session Completed",
        description: `Session ended. Used ${outcome.usedMinutes} minute(s). ${whatFollows(actor, outcome)}`,
      });
    },
    { failureText: TIMER_FAILURES.stop },
  );
}

/** The buttons on a session's row and on its live card. */
export function timerForms(url: URL): Forms {
  const back = listPath(url, "sessions");
  return {
    start: form(
      start,
      async ({ sessionId, asksFirst }, { actor }) => {
        if (asksFirst && (await offScheduleStart(actor, sessionId))) {
          return redirect(listPath(url, "sessions", { start: sessionId }), 303);
        }
        await startTimer({ actor, sessionId });
        return redirectWithToast(back, {
          title: "Session Started",
          description: "Timer is now running",
        });
      },
      { failureText: TIMER_FAILURES.start },
    ),
    pause: form(
      step,
      async (values, { actor }) => {
        const outcome = await pauseTimer({ actor, ...values });
        return redirectWithToast(
          back,
          outcome === "ran-out" ? AUTO_COMPLETED : { title: "Session Paused" },
        );
      },
      { failureText: TIMER_FAILURES.pause },
    ),
    resume: form(
      step,
      async (values, { actor }) => {
        await resumeTimer({ actor, ...values });
        return redirectWithToast(back, { title: "Session Resumed" });
      },
      { failureText: TIMER_FAILURES.resume },
    ),
    stop: stopForm(back, false),
    leaveUnbilled: stopForm(back, true),
  };
}

/** The buttons that add time to a lot, or deduct it. */
export function quickAdjustmentForms(url: URL): Forms {
  const back = listPath(url, "hours");
  return {
    add: form(
      quickAdjustment,
      async (values, { actor }) => {
        await addMinutes({ actor, ...values });
        return redirectWithSuccess(back, `Added ${values.minutes} minutes successfully`);
      },
      HOURS_FAILURE,
    ),
    deduct: form(
      quickAdjustment,
      async (values, { actor }) => {
        const deducted = await deductMinutes({ actor, ...values });
        return redirectWithSuccess(
          back,
          `Deducted ${formatCount(deducted, "minute")} successfully`,
        );
      },
      HOURS_FAILURE,
    ),
  };
}
