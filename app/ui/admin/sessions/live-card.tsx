import clsx from "clsx";
import { Pause, Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import type { AdminSession } from "~/domain/reports/sessions/admin-list.server";
import { TIMER_FAILURES } from "~/web/shared/session-management";
import { Button } from "../../kit/button";
import { CARD_CLASS } from "../../kit/card";
import { DeleteLink } from "../../kit/delete-link";
import { DialogLink } from "../../kit/dialog";
import { Form } from "../../kit/form";
import { SessionBadges } from "../../sessions/session-badges";
import { TimerDisplay } from "../../sessions/timer-display";
import { ClientLink } from "./client-link";
import { WorkNote } from "./work-note";

/** For a form that names the session. */
export function TimerButtons({ session }: { session: AdminSession }): ReactNode {
  const isRunning = session.status === "running";
  const toggle = isRunning ? "pause" : "resume";
  return (
    <>
      <Button
        name="intent"
        value={toggle}
        data-failure-text={TIMER_FAILURES[toggle]}
        size="sm"
        variant="secondary"
      >
        {isRunning ? <Pause /> : <Play />}
        {isRunning ? "Pause" : "Resume"}
      </Button>
      <Button name="intent" value="stop" data-failure-text={TIMER_FAILURES.stop} size="sm">
        <Square /> {isRunning ? "Stop" : "Finish"}
      </Button>
    </>
  );
}

function Reading({ session }: { session: AdminSession }): ReactNode {
  const { client, timer, consultant, person } = session;
  return (
    <>
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <h3 className="text-lg">
            <ClientLink client={client} />
          </h3>
          <p className="text-sm text-muted">
            {session.serviceName} · {formatCount(session.minutes, "minute")} ·{" "}
            {session.paysAfterwards ? "Pays afterwards" : "Prepaid"}
            {person && ` · For ${person}`}
          </p>
          {consultant && <p className="text-sm font-medium">With {consultant}</p>}
        </div>
        <SessionBadges session={session} />
      </div>
      {timer && <TimerDisplay timer={timer} />}
    </>
  );
}

export function LiveCard({ session }: { session: AdminSession }): ReactNode {
  const { id } = session;
  if (!session.canRun) {
    return (
      <article
        className={clsx(
          CARD_CLASS,
          "grid grid-cols-1 items-center gap-x-10 gap-y-4 p-5 sm:p-6 md:grid-cols-2",
        )}
      >
        <Reading session={session} />
      </article>
    );
  }
  return (
    <article className={clsx(CARD_CLASS, "border-ink p-5 sm:p-6")}>
      <Form
        name={id}
        hidden={{ sessionId: id }}
        showsErrors={false}
        keepScroll
        className="grid grid-cols-1 gap-x-10 gap-y-5 md:grid-cols-2"
      >
        <div className="grid grid-cols-1 gap-4">
          <Reading session={session} />
          <div className="flex flex-wrap gap-2">
            <TimerButtons session={session} />
            {session.paysAfterwards && !session.isTest && (
              <Button
                name="intent"
                value="leaveUnbilled"
                data-failure-text={TIMER_FAILURES.stop}
                size="sm"
                variant="secondary"
              >
                End and Bill Later
              </Button>
            )}
            <DialogLink to={`${id}/extend`}>Extend</DialogLink>
            <DeleteLink to={`${id}/delete`} />
          </div>
        </div>
        <WorkNote session={session} />
      </Form>
    </article>
  );
}
