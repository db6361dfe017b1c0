import clsx from "clsx";
import { Pause, Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "~/domain/format";
import type { AdminSession } from "~/domain/sessions/admin-list.server";
import { Button } from "../../kit/button";
import { CARD_CLASS } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { TextArea } from "../../kit/field";
import { ActionButton, Form } from "../../kit/form";
import { SessionBadges } from "../../sessions/session-badges";
import { TimerDisplay } from "../../sessions/timer-display";
import { ClientLink } from "./client-link";

/** Pauses a running timer, or resumes a paused one. */
export function PauseOrResume({ session }: { session: AdminSession }): ReactNode {
  const isRunning = session.status === "running";
  return (
    <ActionButton intent={isRunning ? "pause" : "resume"} hidden={{ sessionId: session.id }}>
      {isRunning ? <Pause /> : <Play />}
      {isRunning ? "Pause" : "Resume"}
    </ActionButton>
  );
}

export function stopLabel(session: AdminSession): string {
  return session.status === "running" ? "Stop" : "Finish";
}

export function LiveCard({ session }: { session: AdminSession }): ReactNode {
  const { id, client, timer } = session;
  return (
    <article
      className={clsx(CARD_CLASS, "grid gap-x-10 gap-y-5 border-ink p-5 sm:p-6 md:grid-cols-2")}
    >
      <div className="grid min-w-0 grid-cols-1 gap-4">
        <div className="flex items-start justify-between gap-3">
          <div className="min-w-0">
            <h3 className="text-lg">
              <ClientLink client={client} />
            </h3>
            <p className="text-sm text-muted">
              {session.serviceName} · {formatCount(session.minutes, "minute")} ·{" "}
              {session.paysAfterwards ? "Pays afterwards" : "Prepaid"}
            </p>
          </div>
          <SessionBadges session={session} />
        </div>
        {timer && <TimerDisplay timer={timer} />}
        <div className="flex flex-wrap gap-2">
          <PauseOrResume session={session} />
          <DialogLink to={`${id}/extend`}>Extend</DialogLink>
          <DialogLink to={`${id}/delete`} variant="dangerGhost">
            Delete
          </DialogLink>
        </div>
      </div>
      <Form
        intent="stop"
        name={`stop-${id}`}
        hidden={{ sessionId: id }}
        className="grid content-between gap-4"
      >
        <TextArea
          name="note"
          label="Work note"
          rows={3}
          hint="Optional. The client sees it on their statement."
        />
        <Button size="sm" className="justify-self-start">
          <Square /> {stopLabel(session)}
        </Button>
      </Form>
    </article>
  );
}
