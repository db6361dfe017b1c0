import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import type { OffScheduleStart } from "~/domain/reports/sessions/admin-list.server";
import { listPath, TIMER_FAILURES } from "~/web/shared/session-management";
import { useRoot } from "../../hooks/use-root";
import { Button } from "../../kit/button";
import { CancelLink, Dialog } from "../../kit/dialog";
import { Form, FormActions } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { Time } from "../../kit/time";
import { TELL_CLIENT_YOURSELF } from "../../scheduling/no-mail";

/** Asks before the timer starts on a booking that is not about now. */
export function StartDialog({ session, timing }: OffScheduleStart): ReactNode {
  const { id, client, serviceName, startsAt, paysAfterwards } = session;
  const closeTo = listPath(useLocation(), "sessions");
  const { canSendMail } = useRoot();
  const isAhead = timing === "ahead";
  return (
    <Dialog
      title={isAhead ? "Start Early?" : "Start Late?"}
      description={`${client.name} · ${serviceName}`}
      size="sm"
      closeTo={closeTo}
    >
      <Form
        intent="start"
        failureText={TIMER_FAILURES.start}
        name="confirm-start"
        hidden={{ sessionId: id }}
      >
        <p>
          This session {isAhead ? "is" : "was"} booked for {startsAt && <Time at={startsAt} />}. If
          you start it now, the time that the timer runs{" "}
          {paysAfterwards ? "is billed to the client" : "comes out of the client's minutes"}, and
          the session can no longer be moved{isAhead ? "" : " or marked as a no-show"}.
        </p>
        {isAhead && (
          <Notice tone="yellow">
            If it ends before its booked time, the client&apos;s invitation is withdrawn and anyone
            can book that time. {!canSendMail && TELL_CLIENT_YOURSELF}
          </Notice>
        )}
        <FormActions>
          <Button busyLabel="Starting...">Start Now</Button>
          <CancelLink closeTo={closeTo}>Keep Booking</CancelLink>
        </FormActions>
      </Form>
    </Dialog>
  );
}
