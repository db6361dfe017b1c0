import { useLocation } from "@remix-run/react";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { payOrderPath } from "~/domain/orders/paths";
import type { AdminSession } from "~/domain/reports/sessions/admin-list.server";
import { DESK_WORK } from "~/domain/sessions/status";
import { TIMER_FAILURES } from "~/web/shared/session-management";
import { pathOf, withQuery } from "~/web/shared/urls";
import { Button, ButtonLink } from "../../kit/button";
import { DeleteLink } from "../../kit/delete-link";
import { DialogLink } from "../../kit/dialog";
import { Form } from "../../kit/form";
import { useToaster } from "../../kit/toast";
import { TimerButtons } from "./live-card";

/** The browser's own submission, since checkout opens in a new tab. */
function TakePayment({ orderId }: { orderId: string }): ReactNode {
  const { show } = useToaster();
  return (
    <form
      method="post"
      action={payOrderPath(orderId)}
      target="_blank"
      onSubmit={() =>
        show({ title: "Payment Processing", description: "Checkout opened in a new tab." })
      }
      className="contents"
    >
      <Button size="sm">Take Payment</Button>
    </form>
  );
}

function CalendarLink(props: { to: string; session: AdminSession; children: string }): ReactNode {
  return (
    <ButtonLink
      to={`/admin/calendar/${props.to}?session=${props.session.id}`}
      size="sm"
      variant="secondary"
    >
      {props.children}
    </ButtonLink>
  );
}

function WaitingActions({ session }: { session: AdminSession }): ReactNode {
  return (
    <>
      {/* Not an ActionButton: the page must scroll to the top, where the timer appears. */}
      <Form
        intent="start"
        failureText={TIMER_FAILURES.start}
        hidden={{ sessionId: session.id, asksFirst: "true" }}
        showsErrors={false}
        className="contents"
      >
        <Button size="sm">
          <Play /> Start
        </Button>
      </Form>
      <CalendarLink to="book" session={session}>
        {session.startsAt ? "Move" : "Schedule"}
      </CalendarLink>
      {session.canReassign && (
        <CalendarLink to="book" session={session}>
          Reassign
        </CalendarLink>
      )}
      {session.canMarkNoShow && (
        <CalendarLink to="no-show" session={session}>
          No-show
        </CalendarLink>
      )}
    </>
  );
}

function EditLink({ session: { id, title, uncovered } }: { session: AdminSession }): ReactNode {
  const back = pathOf(useLocation());
  if (uncovered.length === 0 && title !== DESK_WORK) {
    return <DialogLink to={`${id}/edit`}>Edit</DialogLink>;
  }
  return (
    <ButtonLink to={withQuery(`/admin/time/${id}`, { back })} size="sm" variant="secondary">
      Edit
    </ButtonLink>
  );
}

export function SessionActions({ session }: { session: AdminSession }): ReactNode {
  const { id, status, bill } = session;
  const payment = bill && session.canTakePayment && <TakePayment orderId={bill.id} />;
  if (!session.canRun) return payment;
  return (
    <>
      {(status === "pending" || status === "scheduled") && <WaitingActions session={session} />}
      {session.timer && (
        <Form hidden={{ sessionId: id }} showsErrors={false} keepScroll className="contents">
          <TimerButtons session={session} />
        </Form>
      )}
      {payment}
      {status === "completed" && <EditLink session={session} />}
      {!session.isArchived && <DeleteLink to={`${id}/delete`} />}
    </>
  );
}
