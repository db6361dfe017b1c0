import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { lineField, optional } from "~/domain/basics/fields";
import { summariseSession } from "~/domain/scheduling/booking-page.server";
import { cancelBooking } from "~/domain/scheduling/cancel-booking.server";
import { describeOutcome } from "~/domain/sessions/cancel-outcome";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { TextField } from "~/ui/kit/field";
import { SessionFacts } from "~/ui/scheduling/session-facts";
import { sessionParam } from "~/web/pages/booking.server";
import { calendarPath } from "~/web/pages/calendar.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithToast } from "~/web/request/toast.server";

const schema = z.object({ reason: optional(lineField("Reason")) });

export const loader = guard("staff:sessions.book", async ({ actor, url }) => {
  const session = await summariseSession(actor, sessionParam(url));
  return json({ session, closeTo: calendarPath(url) });
});

export const action = guard("staff:sessions.book", (visit) =>
  handleForm(visit, schema, async ({ reason }, { actor }) => {
    const outcome = await cancelBooking({
      actor,
      sessionId: sessionParam(visit.url),
      reason,
    });
    return redirectWithToast(calendarPath(visit.url), {
      title: "Session Cancelled",
      description: describeOutcome(outcome, "admin"),
    });
  }),
);

export default function CancelSession(): ReactNode {
  const { session, closeTo } = useLoaderData<typeof loader>();
  const outcome = describeOutcome(session.ifCancelled, "admin");
  return (
    <ConfirmDialog
      title="Cancel Session"
      question={`Cancel this session? ${outcome}`}
      confirmLabel="Cancel Session"
      busyLabel="Cancelling..."
      cancelLabel="Keep Session"
      closeTo={closeTo}
    >
      <SessionFacts session={session} showsClient />
      <TextField name="reason" label="Reason (optional)" hint="The client sees it." />
    </ConfirmDialog>
  );
}
