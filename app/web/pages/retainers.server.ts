/** The forms of the staff's retainer pages. */
import { z } from "zod";
import { found } from "~/domain/basics/errors";
import { dateField } from "~/domain/basics/typed-date";
import { savedRetainer } from "~/domain/retainers/admin-list.server";
import { changeRetainer } from "~/domain/retainers/change.server";
import { endRetainer, pauseRetainer, resumeRetainer } from "~/domain/retainers/course.server";
import type { StepAsShown } from "~/domain/retainers/find.server";
import { renewNow } from "~/domain/retainers/renew.server";
import { newRetainerSchema, retainerSchema } from "~/domain/retainers/schemas.server";
import { COURSE_STEPS, type CourseStep, retainerPath } from "~/domain/retainers/standing";
import { type Started, startRetainer } from "~/domain/retainers/start.server";
import { onlyEdits } from "../request/edits.server";
import { handleForm } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess } from "../request/toast.server";

function startedMessage({ issued, drafted }: Started): string {
  if (drafted > 1)
    return `Retainer started. The invoices of its first ${drafted} periods wait as drafts.`;
  if (drafted === 1) return "Retainer started. Its first invoice waits as a draft.";
  return issued > 0
    ? "Retainer started, and its first invoice is issued."
    : "Retainer saved. It is billed from its start date.";
}

export function handleStart(visit: Visit): ReturnType<typeof handleForm> {
  return handleForm(visit, newRetainerSchema, async (values, { actor }) => {
    const started = await startRetainer({ actor, ...values });
    return redirectWithSuccess(retainerPath(started.retainerId), startedMessage(started));
  });
}

const STEPS: Record<CourseStep, [run: (step: StepAsShown) => Promise<void>, done: string]> = {
  renew: [renewNow, "Retainer renewed"],
  resume: [resumeRetainer, "The retainer goes on"],
  pause: [pauseRetainer, "The pause is set"],
  end: [endRetainer, "The retainer will not renew"],
};

export function stepParam({ param }: Visit): CourseStep | "change" {
  return found(
    [...COURSE_STEPS, "change" as const].find((step) => step === param("step")),
    "page",
  );
}

export function handleStep(visit: Visit): ReturnType<typeof handleForm> {
  const step = stepParam(visit);
  const retainerId = visit.param("retainerId");
  if (step === "change") {
    const schema = onlyEdits(retainerSchema, () =>
      savedRetainer({ actor: visit.actor, retainerId }),
    );
    return handleForm(visit, schema, async (details, { actor }) => {
      await changeRetainer({ actor, retainerId, ...details });
      return redirectWithSuccess(retainerPath(retainerId), "Retainer saved");
    });
  }

  const [run, done] = STEPS[step];
  return handleForm(
    visit,
    z.object({ renewsOn: dateField("Renewal") }),
    async ({ renewsOn }, { actor }) => {
      await run({ actor, retainerId, renewsOn });
      return redirectWithSuccess(retainerPath(retainerId), done);
    },
  );
}
