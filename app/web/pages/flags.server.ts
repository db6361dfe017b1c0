import type { TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { resolveFlag } from "~/domain/audit/flags.server";
import { lineField } from "~/domain/basics/fields";
import { form, type FormHandler } from "../request/forms.server";
import { redirectWithSuccess } from "../request/toast.server";
import { pathOf } from "../shared/urls";

/** Answers the button of a `FlagList`, which sends no intent and so must be a page's first form. */
export function resolveFlagForm(url: URL): FormHandler<TypedResponse<never>> {
  return form(z.object({ flagId: lineField("Flag") }), async (flag, { actor }) => {
    await resolveFlag({ actor, ...flag });
    return redirectWithSuccess(pathOf(url), "Marked as dealt with.");
  });
}
