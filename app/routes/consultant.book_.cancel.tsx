import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { summariseSession } from "~/domain/scheduling/booking-page.server";
import { cancelBooking } from "~/domain/scheduling/cancel-booking.server";
import { Button, ButtonLink } from "~/ui/kit/button";
import { Card } from "~/ui/kit/card";
import { Form, FormActions } from "~/ui/kit/form";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { SessionFacts } from "~/ui/scheduling/session-facts";
import { sessionParam } from "~/web/booking.server";
import { handleForm } from "~/web/forms.server";
import { guard } from "~/web/gate.server";
import { privateMeta } from "~/web/meta";
import { redirectWithToast } from "~/web/toast.server";

const SESSIONS_PATH = "/consultant/sessions";

export const meta = privateMeta("Cancel Session");

export const loader = guard("user", async ({ actor, url }) =>
  json(await summariseSession({ actor, isAdmin: false }, sessionParam(url))),
);

export const action = guard("user", (visit) =>
  handleForm(visit, z.object({}), async (_values, { actor }) => {
    await cancelBooking({ actor, isAdmin: false, sessionId: sessionParam(visit.url) });
    return redirectWithToast(SESSIONS_PATH, { title: "Session Cancelled" });
  }),
);

export default function CancelSession(): ReactNode {
  const session = useLoaderData<typeof loader>();
  const outcome = session.isPrepaid
    ? "Its minutes go back to your balance."
    : "You will not be charged.";
  return (
    <Page title="Cancel Session" back={{ to: SESSIONS_PATH, label: "Sessions" }}>
      <Card className="grid max-w-xl gap-4">
        <SessionFacts session={session} />
        {session.objection ? (
          <Notice tone="yellow">{session.objection}</Notice>
        ) : (
          <Form>
            <p>Cancel this session? {outcome}</p>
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
