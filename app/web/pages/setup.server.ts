import { z } from "zod";
import type { Viewer } from "~/domain/accounts/sign-ins.server";
import { checkboxField, lineField } from "~/domain/basics/fields";
import { waiveLine } from "~/domain/setup/checklist.server";
import { CHECKLIST_PATH, type SetupLine } from "~/domain/setup/line";
import { sendTestMail } from "~/domain/setup/test-mail.server";
import { form, type FormHandler } from "../request/forms.server";
import { redirectWithSuccess, redirectWithToast } from "../request/toast.server";

const OUTCOMES: Record<SetupLine["state"], string> = {
  open: "is back on the list.",
  done: "is already done.",
  waived: "is ticked off.",
};

/** The answer keeps the list open, so that even its last line can be taken back. */
export const waiveForm = form(
  z.object({ line: lineField("Line"), isWaived: checkboxField }),
  async ({ line, isWaived }, { actor }) => {
    const { title, state } = await waiveLine(actor, { id: line, isWaived });
    return redirectWithSuccess(CHECKLIST_PATH, `"${title}" ${OUTCOMES[state]}`);
  },
);

export function testMailForm(owner: Viewer, backTo: string): FormHandler<Response> {
  return form(
    z.unknown(),
    async (_values, { actor }) => {
      await sendTestMail(actor, owner);
      return redirectWithToast(backTo, {
        title: "Test Message Sent",
        description: `Your mail server accepted it for ${owner.email}. Check that it arrives, and is not taken for spam.`,
      });
    },
    { failureTitle: "Test Message Failed" },
  );
}
