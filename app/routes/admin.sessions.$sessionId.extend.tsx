import { json, redirect } from "@remix-run/node";
import { useLoaderData, useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { optional } from "~/domain/basics/fields";
import { formatCount } from "~/domain/basics/format";
import { sessionForAdmin } from "~/domain/reports/sessions/admin-list.server";
import { type Clash, clashesOfExtending, extendAsWarned } from "~/domain/sessions/extend.server";
import { sessionMinutesField } from "~/domain/sessions/fields";
import { MinutesField } from "~/ui/admin/minutes-field";
import { useSeen } from "~/ui/hooks/use-seen";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { Form, FormActions } from "~/ui/kit/form";
import { Notice } from "~/ui/kit/notice";
import { Time } from "~/ui/kit/time";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithToast } from "~/web/request/toast.server";
import { listPath } from "~/web/shared/session-management";
import { withQuery } from "~/web/shared/urls";

const USUAL_MINUTES = 15;

const schema = z.object({
  minutes: sessionMinutesField,
  seenMinutes: optional(sessionMinutesField),
  /** The ids of the bookings that the page warned of. A post without it is not asked. */
  warnedOf: z.string().optional(),
});

const FAILURE = { failureText: "Failed to extend session" };

export const loader = guard("staff:sessions.run", async ({ actor, param, url }) => {
  const minutes = sessionMinutesField.catch(USUAL_MINUTES).parse(url.searchParams.get("minutes"));
  const session = await sessionForAdmin(actor, param("sessionId"));
  return json({ session, minutes, clashes: await clashesOfExtending(actor, session.id, minutes) });
});

export const action = guard("staff:sessions.run", (visit) =>
  handleForm(
    visit,
    schema,
    async ({ minutes, seenMinutes, warnedOf }, { actor }) => {
      const sessionId = visit.param("sessionId");
      const step = { actor, sessionId, extraMinutes: minutes, seenMinutes };
      const outcome = await extendAsWarned({ ...step, warnedOf: warnedOf?.split(",") });
      if (outcome === "needs_warning") {
        const query = { ...Object.fromEntries(visit.url.searchParams), minutes };
        return redirect(withQuery(visit.url.pathname, query), 303);
      }
      return redirectWithToast(listPath(visit.url, "sessions"), {
        title: "Session Extended",
        description: `Added ${formatCount(minutes, "minute")} to the timer.`,
      });
    },
    { ...FAILURE, incidentalFields: ["warnedOf"] },
  ),
);

function ClashWarning({ minutes, clashes }: { minutes: number; clashes: Clash[] }): ReactNode {
  const bookings = clashes.length === 1 ? "another booking" : `${clashes.length} other bookings`;
  return (
    <div role="alert">
      <Notice
        tone="yellow"
        title={`Adding ${formatCount(minutes, "minute")} runs into ${bookings}`}
      >
        <ul className="my-1">
          {clashes.map(({ id, clientName, startsAt }) => (
            <li key={id}>
              {clientName}, <Time at={startsAt} />
            </li>
          ))}
        </ul>
        No booking is moved, and nobody is told.
      </Notice>
    </div>
  );
}

export default function ExtendSession(): ReactNode {
  const { session, minutes, clashes } = useLoaderData<typeof loader>();
  const { client, serviceName, paysAfterwards, availableMinutes } = session;
  const closeTo = listPath(useLocation(), "sessions");
  const hint = paysAfterwards
    ? "They are billed at the session's own rate."
    : `They come from the balance, which has ${formatCount(availableMinutes, "minute")} available.`;
  const seenMinutes = useSeen(session.minutes);
  const warnedOf = clashes.map(({ id }) => id).join();
  const hasClash = clashes.length > 0;
  return (
    <Dialog
      title="Extend Session"
      description={`${client.name} · ${serviceName} · ${formatCount(session.minutes, "minute")} allotted`}
      size="sm"
      closeTo={closeTo}
    >
      <Form {...FAILURE} hidden={{ seenMinutes, warnedOf }} keepScroll>
        <MinutesField name="minutes" label="Extra Minutes" hint={hint} defaultValue={minutes} />
        {hasClash && <ClashWarning minutes={minutes} clashes={clashes} />}
        <FormActions>
          <Button busyLabel="Extending...">{hasClash ? "Extend Anyway" : "Extend Session"}</Button>
          <CancelLink closeTo={closeTo} />
        </FormActions>
      </Form>
    </Dialog>
  );
}
