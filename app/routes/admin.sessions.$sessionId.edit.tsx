import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { minutesField } from "~/domain/basics/duration";
import { formatCount } from "~/domain/basics/format";
import { correctSession } from "~/domain/payments/correct-session.server";
import { type SessionDetail, sessionForAdmin } from "~/domain/reports/sessions/admin-list.server";
import { optionalWorkNoteField } from "~/domain/sessions/fields";
import { MAX_SESSION_MINUTES } from "~/domain/sessions/timer";
import { savedWorkNote } from "~/domain/sessions/work-note.server";
import { MinutesField } from "~/ui/admin/minutes-field";
import { useStaffCan } from "~/ui/hooks/use-can";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { EditForm } from "~/ui/kit/edit-form";
import { TextArea } from "~/ui/kit/field";
import { Notice } from "~/ui/kit/notice";
import { onlyEdits } from "~/web/request/edits.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { listPath } from "~/web/shared/session-management";

const usedMinutesField = minutesField("Minutes used", { min: 0, max: MAX_SESSION_MINUTES });

const schema = z.object({
  seenMinutes: usedMinutesField,
  usedMinutes: usedMinutesField,
  note: optionalWorkNoteField,
});

const FAILURE = { failureText: "Failed to update session" };

export const loader = guard("staff:sessions.run", async ({ actor, param }) =>
  json(await sessionForAdmin(actor, param("sessionId"))),
);

export const action = guard("staff:sessions.run", (visit) =>
  handleForm(
    visit,
    onlyEdits(schema, () => savedWorkNote(visit.actor, visit.param("sessionId"))),
    async (values, { actor }) => {
      await correctSession({ actor, sessionId: visit.param("sessionId"), ...values });
      return redirectWithSuccess(listPath(visit.url, "sessions"), "Session updated successfully");
    },
    FAILURE,
  ),
);

function minutesHint({ paysAfterwards, isBilled, bill, availableMinutes }: SessionDetail): string {
  if (!paysAfterwards)
    return `A change is a new ledger entry. The balance has ${formatCount(availableMinutes, "minute")} available.`;
  if (!isBilled) return "A change bills the client, unless that is too little to bill.";
  return bill?.status === "paid"
    ? "It has been paid for, so its minutes stand."
    : "A change replaces the unpaid bill with a new one.";
}

export default function EditSession(): ReactNode {
  const session = useLoaderData<typeof loader>();
  const usedMinutes = session.usedMinutes ?? 0;
  const staffCan = useStaffCan();
  const keepsMinutes = session.isBilled && !staffCan("payments.manage");
  return (
    <Dialog title="Edit Session" description={`${session.client.name} · ${session.serviceName}`}>
      <EditForm
        key={usedMinutes}
        {...FAILURE}
        saved={{ note: session.note }}
        hidden={{ seenMinutes: usedMinutes, ...(keepsMinutes && { usedMinutes }) }}
        keepScroll
      >
        {keepsMinutes ? (
          <Notice>
            The client has been billed for {formatCount(usedMinutes, "minute")}. Ask an owner to
            change that.
          </Notice>
        ) : (
          <MinutesField
            name="usedMinutes"
            label="Minutes Used"
            hint={minutesHint(session)}
            defaultValue={usedMinutes}
          />
        )}
        <TextArea
          name="note"
          label="Work Note (optional)"
          hint="The client sees it on their statement."
        />
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}
