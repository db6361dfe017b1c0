import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { choiceField } from "~/domain/basics/fields";
import { summariseSession } from "~/domain/scheduling/booking-page.server";
import { markNoShow } from "~/domain/scheduling/cancel-booking.server";
import {
  type CancelOutcome,
  describeOutcome,
  losesMinutes,
} from "~/domain/sessions/cancel-outcome";
import { useRoot } from "~/ui/hooks/use-root";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { type Option, SelectField } from "~/ui/kit/field";
import { TELL_CLIENT_YOURSELF } from "~/ui/scheduling/no-mail";
import { SessionFacts } from "~/ui/scheduling/session-facts";
import { sessionParam } from "~/web/pages/booking.server";
import { calendarPath } from "~/web/pages/calendar.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const schema = z.object({
  minutes: choiceField(["keep", "return"], "Choose what happens to the minutes"),
});

export const loader = guard("staff:sessions.run", async ({ actor, url }) => {
  const session = await summariseSession(actor, sessionParam(url));
  return json({ session, closeTo: calendarPath(url) });
});

export const action = guard("staff:sessions.run", (visit) =>
  handleForm(visit, schema, async ({ minutes }, { actor }) => {
    const sessionId = sessionParam(visit.url);
    await markNoShow({ actor, sessionId, returnsMinutes: minutes === "return" });
    return redirectWithSuccess(calendarPath(visit.url), "Marked as a no-show.");
  }),
);

function choices(ifCancelled: CancelOutcome): Option[] {
  const release = losesMinutes(ifCancelled) ? "Do not count them" : "Return them to the balance";
  return [
    { value: "keep", label: ifCancelled ? "Count them as used" : "Bill them in full" },
    { value: "return", label: ifCancelled ? release : "Bill nothing" },
  ];
}

export default function MarkNoShow(): ReactNode {
  const { session, closeTo } = useLoaderData<typeof loader>();
  const { ifCancelled } = session;
  const question = useRoot().canSendMail
    ? "This ends the session, and the client is told by email."
    : `This ends the session. ${TELL_CLIENT_YOURSELF}`;
  return (
    <ConfirmDialog
      title="Mark as No-show"
      question={question}
      confirmLabel="Mark as No-show"
      closeTo={closeTo}
    >
      <SessionFacts session={session} showsClient />
      <SelectField
        name="minutes"
        label="The Minutes"
        placeholder="Select what happens"
        options={choices(ifCancelled)}
        hint={
          losesMinutes(ifCancelled) &&
          `If they are not counted: ${describeOutcome(ifCancelled, "admin")}`
        }
      />
    </ConfirmDialog>
  );
}
