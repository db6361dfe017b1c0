/** The buttons that start and stop a desk timer, from any page of the panel. */
import { redirect, type TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { lineField, optional } from "~/domain/basics/fields";
import { startDeskTimer, stopDeskTimer, type StopOutcome } from "~/domain/work/desk-timers.server";
import { form, type FormHandler } from "../request/forms.server";
import { redirectWithToast } from "../request/toast.server";
import { deskTimerPath, TIME_PATH } from "../shared/time-paths";
import { localPath } from "../shared/urls";
import { describeSaved } from "./work-entry.server";

const back = z.unknown().transform((path) => localPath(path, TIME_PATH));

const start = z.object({
  back,
  client: optional(lineField("Client", 254)),
  ticket: optional(lineField("Ticket")),
  entry: optional(lineField("Entry")),
});

const stop = z.object({ back, timer: lineField("Timer") });

function describeEarlier(outcome: StopOutcome | null): string | undefined {
  if (!outcome) return undefined;
  return "saved" in outcome
    ? `Your earlier timer has stopped. ${describeSaved(outcome.saved)}`
    : `Your earlier timer has stopped, and is not saved yet. ${outcome.waiting}`;
}

export const DESK_TIMER_FORMS: Record<string, FormHandler<TypedResponse<never>>> = {
  startTimer: form(
    start,
    async (values, { actor }) => {
      const { client: clientId, ticket: ticketId, entry: entryId } = values;
      const earlier = await startDeskTimer({ actor, clientId, ticketId, entryId });
      return redirectWithToast(values.back, {
        title: "Timer Started",
        description: describeEarlier(earlier),
      });
    },
    { failureText: "Failed to start the timer" },
  ),
  stopTimer: form(
    stop,
    async (values, { actor }) => {
      const outcome = await stopDeskTimer({ actor, timerId: values.timer });
      if ("waiting" in outcome) return redirect(deskTimerPath(values.timer, values.back), 303);
      return redirectWithToast(values.back, {
        title: "Timer Stopped",
        description: describeSaved(outcome.saved),
      });
    },
    { failureText: "Failed to stop the timer" },
  ),
};
