import clsx from "clsx";
import type { ReactNode } from "react";
import { formatInstant } from "~/domain/basics/format";
import { withQuery } from "~/web/shared/urls";
import { useRoot } from "../hooks/use-root";
import { ButtonLink } from "../kit/button";
import { CARD_CLASS, Facts } from "../kit/card";

interface PanelProps {
  title: string;
  isWide?: boolean;
  children: ReactNode;
}

export function Panel({ title, isWide, children }: PanelProps): ReactNode {
  return (
    <section
      className={clsx(CARD_CLASS, "@container p-5 sm:p-10", !isWide && "mx-auto w-full max-w-2xl")}
    >
      <h2 className="mb-6 text-3xl">{title}</h2>
      <div className="grid grid-cols-1 gap-5">{children}</div>
    </section>
  );
}

/** Nothing while intro calls are off. */
export function BookAgain({ label, timeZone }: { label: string; timeZone?: string }): ReactNode {
  const { introCall } = useRoot().frame;
  return (
    introCall && (
      <ButtonLink
        to={withQuery(introCall.to, { tz: timeZone })}
        variant="secondary"
        className="justify-self-start"
      >
        {label}
      </ButtonLink>
    )
  );
}

interface RequestSentProps {
  startsAt: string;
  heldUntil: string | null;
  timeZone: string;
}

export function RequestSent({ startsAt, heldUntil, timeZone }: RequestSentProps): ReactNode {
  return (
    <Panel title="One more step: check your email">
      <p>
        Open the link that we have sent you, and confirm the call there. It is not booked until you
        do. {heldUntil ? "After the hold ends you" : "You"} can confirm as long as nobody else has
        taken the time.
      </p>
      <Facts
        facts={[
          ["When", formatInstant(startsAt, timeZone)],
          ["Held until", heldUntil && formatInstant(heldUntil, timeZone, "time")],
        ]}
      />
      <p className="text-sm text-muted">
        No email after a few minutes? Look in your spam folder, or start again in case the address
        was mistyped.
      </p>
      <BookAgain label="Start Again" timeZone={timeZone} />
    </Panel>
  );
}

export function DeadLink(): ReactNode {
  return (
    <Panel title="This link no longer works">
      <p>
        Part of it may be missing, or it belongs to a call that was never confirmed or that we no
        longer have.
      </p>
      <BookAgain label="Choose a Time" />
    </Panel>
  );
}
