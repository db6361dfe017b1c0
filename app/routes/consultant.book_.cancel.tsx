import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { type BookedSession, summariseSession } from "~/domain/scheduling/booking-page.server";
import { cancelBooking } from "~/domain/scheduling/cancel-booking.server";
import { describeOutcome } from "~/domain/sessions/cancel-outcome";
import { Button, ButtonLink } from "~/ui/kit/button";
import { Card } from "~/ui/kit/card";
import { Form, FormActions } from "~/ui/kit/form";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { SessionFacts } from "~/ui/scheduling/session-facts";
import { sessionParam } from "~/web/pages/booking.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithToast } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

const SESSIONS_PATH = "/consultant/sessions";

export const meta = privateMeta("Cancel Session");

export const loader = guard("user:sessions.book", async ({ actor, url }) =>
  json(await summariseSession(actor, sessionParam(url))),
);

export const action = guard("user:sessions.book", (visit) =>
  handleForm(visit, z.object({}), async (_values, { actor }) => {
    const outcome = await cancelBooking({
      actor,
      sessionId: sessionParam(visit.url),
    });
    return redirectWithToast(SESSIONS_PATH, {
      title: "Session Cancelled",
      description: describeOutcome(outcome, "client"),
    });
  }),
);

function KeepByMoving({ session }: { session: BookedSession }): ReactNode {
  const link = (
    <ButtonLink to={`/consultant/book?session=${session.id}`} variant="secondary" size="sm">
      Choose a Time
    </ButtonLink>
  );
  return (
    <Notice tone="yellow" action={link}>
      You keep its time if you hold the session on another day instead.
    </Notice>
  );
}

export default function CancelSession(): ReactNode {
  const session = useLoaderData<typeof loader>();
  return (
    <Page title="Cancel Session" back={{ to: SESSIONS_PATH, label: "Sessions" }}>
      <Card className="grid max-w-xl gap-4">
        <SessionFacts session={session} />
        {session.objection ? (
          <Notice tone="yellow">{session.objection}</Notice>
        ) : (
          <Form>
            <p>Cancel this session? {describeOutcome(session.ifCancelled, "client")}</p>
            {Boolean(session.ifCancelled?.expired) && <KeepByMoving session={session} />}
            <FormActions>
              <Button variant="danger" busyLabel="Cancelling...">
                Cancel Session
              </Button>
              <ButtonLink to={SESSIONS_PATH} variant="secondary">
                Keep Session
              </ButtonLink>
            </FormActions>
          </Form>
        )}
      </Card>
    </Page>
  );
}
