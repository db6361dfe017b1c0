import clsx from "clsx";
import { CalendarPlus, Video } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatDate, formatHours, formatMoney } from "~/domain/basics/format";
import { orderPath } from "~/domain/orders/paths";
import type { ClientSession } from "~/domain/reports/sessions/client-list.server";
import { DESK_WORK } from "~/domain/sessions/status";
import { describeUncovered } from "~/domain/work/fates";
import { buttonClass, ButtonLink } from "../kit/button";
import { CARD_CLASS, Facts } from "../kit/card";
import { Time } from "../kit/time";
import { taxFacts } from "../shop/tax-facts";
import { SessionBadges } from "./session-badges";
import { TimerDisplay } from "./timer-display";

function priceLabel({ paysAfterwards, uncovered }: ClientSession): string {
  if (paysAfterwards) return "Price";
  return uncovered.length > 0 ? "Value" : "Prepaid value";
}

function durationOf({ title, minutes, usedMinutes }: ClientSession): string {
  if (title === DESK_WORK) return formatHours(usedMinutes ?? minutes);
  const allotted = formatCount(minutes, "minute");
  return usedMinutes === null ? allotted : `${usedMinutes} of ${allotted} used`;
}

function SessionFacts({ session }: { session: ClientSession }): ReactNode {
  const { status, startsAt, finishedAt, usedMinutes, priceCents } = session;
  const isEstimate = session.paysAfterwards && !finishedAt;
  const amount = priceCents === null ? null : formatMoney(priceCents);
  const price = amount && isEstimate ? `Up to ${amount}, afterwards` : amount;
  const hasPrice = status !== "cancelled" || Boolean(usedMinutes);
  const taxes = session.taxedPrice ? taxFacts(session.taxedPrice) : [];
  return (
    <Facts
      facts={[
        ["Scheduled", startsAt && !finishedAt && <Time at={startsAt} />],
        ["Created", !startsAt && !finishedAt && <Time at={session.createdAt} as="date" />],
        [
          status === "cancelled" ? "Cancelled" : "Completed",
          finishedAt && !session.workedOn && <Time at={finishedAt} />,
        ],
        ["Worked on", session.workedOn && formatDate(session.workedOn)],
        ["Consultant", session.consultant],
        ["For", session.person],
        ["Duration", durationOf(session)],
        ["Not from your hours", describeUncovered(session.uncovered)],
        [priceLabel(session), hasPrice && price],

        ...taxes.map(([label, figure]): [string, string] => [
          label,
          isEstimate ? `Up to ${figure}` : figure,
        ]),
      ]}
    />
  );
}

function SessionActions({ session }: { session: ClientSession }): ReactNode {
  const { id, status, canChange, meetingLink, bill } = session;
  const bookingPath = `/consultant/book?session=${id}`;
  return (
    <div className="mt-auto flex flex-wrap items-center gap-2 empty:hidden">
      {canChange && status === "pending" && (
        <ButtonLink to={bookingPath} size="sm">
          <CalendarPlus /> Schedule Call
        </ButtonLink>
      )}
      {meetingLink && (
        <a
          href={meetingLink}
          target="_blank"
          rel="noreferrer"
          className={buttonClass({ size: "sm" })}
        >
          <Video /> Join Call
        </a>
      )}
      {canChange && status === "scheduled" && (
        <ButtonLink to={bookingPath} size="sm" variant="secondary">
          Move
        </ButtonLink>
      )}
      {canChange && (
        <ButtonLink to={`/consultant/book/cancel?session=${id}`} size="sm" variant="dangerGhost">
          Cancel
        </ButtonLink>
      )}
      {session.isViewersToBook && !canChange && status === "scheduled" && (
        <ButtonLink to="/consultant/support/new" size="sm" variant="ghost">
          Ask to Move or Cancel
        </ButtonLink>
      )}
      {bill?.status === "open" && (
        <ButtonLink to={orderPath(bill.id)} size="sm">
          View and Pay
        </ButtonLink>
      )}
      {bill?.status === "processing" && (
        <ButtonLink to={orderPath(bill.id)} size="sm" variant="secondary">
          Payment Processing
        </ButtonLink>
      )}
      {bill?.status === "paid" && (
        <ButtonLink to={orderPath(bill.id)} size="sm" variant="secondary">
          View Receipt
        </ButtonLink>
      )}
    </div>
  );
}

/** One of a client's sessions, with its live timer. It belongs under an `<h2>`. */
export function SessionCard({ session }: { session: ClientSession }): ReactNode {
  return (
    <article className={clsx(CARD_CLASS, "flex flex-col gap-4 p-5", session.timer && "border-ink")}>
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <h3 className="text-lg">{session.serviceName}</h3>
          <p className="text-sm text-muted">{session.title}</p>
        </div>
        <SessionBadges session={session} />
      </div>
      {session.timer && <TimerDisplay timer={session.timer} />}
      <SessionFacts session={session} />
      {session.note && (
        <p className="rounded-control bg-paper px-3 py-2 text-sm whitespace-pre-line">
          {session.note}
        </p>
      )}
      <SessionActions session={session} />
    </article>
  );
}
