import type { ReactNode } from "react";
import { formatCount, formatHours, formatInstant, formatMoney } from "~/domain/basics/format";
import type {
  DeletionEffects,
  DepartureEffects,
  OpenOrders,
} from "~/domain/privacy/deletion-effects.server";
import { useRoot } from "../../hooks/use-root";
import { useServiceName } from "../../hooks/use-services";
import { Notice } from "../../kit/notice";

interface LossProps {
  heading: string;
  lines: string[];
  /** How many there are, when only the first few have a line. */
  count?: number;
}

function Loss({ heading, lines, count = lines.length }: LossProps): ReactNode {
  if (count === 0) return null;
  return (
    <div>
      <p className="font-semibold">{heading}</p>
      <ul className="list-disc pl-5">
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
        {count > lines.length && <li>and {count - lines.length} more</li>}
      </ul>
    </div>
  );
}

function orderLines({ items }: OpenOrders): string[] {
  return items.map(({ invoice, productName, priceCents }) =>
    [invoice, productName, formatMoney(priceCents)].filter(Boolean).join(", "),
  );
}

interface NoticeProps<Effects> {
  effects: Effects;
  /** Whether the form asks where their tickets go. */
  handsOver: boolean;
}

/** For a person with colleagues. */
export function DepartureNotice({ effects, handsOver }: NoticeProps<DepartureEffects>): ReactNode {
  const { email, team, upcomingSessions, assignedTicketCount } = effects;
  return (
    <Notice tone="orange" title={email}>
      <div className="grid gap-3">
        <p>
          Only their account goes. The team of {team} keeps its hours, orders and tickets, without
          their name. They will not be told.
        </p>
        {upcomingSessions > 0 && (
          <p>Their {formatCount(upcomingSessions, "upcoming session")} will pass to a manager.</p>
        )}
        {assignedTicketCount > 0 && !handsOver && (
          <p>{formatCount(assignedTicketCount, "ticket")} assigned to them will be unassigned.</p>
        )}
        {effects.isLastManager && (
          <p className="font-semibold">
            They are the last manager. Until somebody else is one, deleting is refused.
          </p>
        )}
      </div>
    </Notice>
  );
}

/** Names everything that goes with a client's last person. */
export function DeletionNotice({ effects, handsOver }: NoticeProps<DeletionEffects>): ReactNode {
  const serviceName = useServiceName();
  const { bills, bankPayments, hours, sessions, ticketCount, assignedTicketCount } = effects;
  const { timeZone } = useRoot();
  const hourLines = hours.map(
    ({ service, isTest, minutes }) =>
      `${formatHours(minutes)} of ${serviceName(service)}${isTest ? " (test)" : ""}`,
  );
  const sessionLines = sessions.items.map(({ service, minutes, startsAt }) => {
    const time = startsAt ? formatInstant(startsAt, timeZone) : "No time chosen yet";
    return `${time}: ${formatCount(minutes, "minute")} of ${serviceName(service)}`;
  });
  return (
    <Notice tone="orange" title={effects.email}>
      <div className="grid gap-3">
        <p>
          {effects.isAnonymised
            ? "Their payments and hours stay in the books, without their name."
            : "The account will be removed."}{" "}
          They will not be told.
        </p>
        <Loss
          heading={`${formatMoney(bills.totalCents)} in unpaid bills will be cancelled`}
          lines={orderLines(bills)}
          count={bills.count}
        />
        <Loss
          heading="These orders will be cancelled, but their bank payments may still arrive and need refunding"
          lines={orderLines(bankPayments)}
          count={bankPayments.count}
        />
        {effects.retainerCount > 0 && (
          <p className="font-semibold">
            {formatCount(effects.retainerCount, "retainer")} will end at once.
          </p>
        )}
        {effects.unbilled.minutes > 0 && (
          <p className="font-semibold">
            {formatHours(effects.unbilled.minutes)} of unbilled work, worth{" "}
            {formatMoney(effects.unbilled.worthCents)}, will be written off.
          </p>
        )}
        <Loss heading="Unused hours will be voided without a refund" lines={hourLines} />
        <Loss
          heading="These sessions will be cancelled"
          lines={sessionLines}
          count={sessions.count}
        />
        {ticketCount > 0 && (
          <p>{formatCount(ticketCount, "ticket")} will be removed, with all replies and files.</p>
        )}
        {effects.quoteCount > 0 && (
          <p>{formatCount(effects.quoteCount, "quote")} will be removed.</p>
        )}
        {effects.leadCount > 0 && (
          <p>
            {formatCount(effects.leadCount, "lead")} will be removed, and any intro call cancelled.
          </p>
        )}
        {assignedTicketCount > 0 && (
          <p>
            {formatCount(assignedTicketCount, "ticket")} assigned to them will be unassigned
            {handsOver && ", unless handed over below"}.
          </p>
        )}
        {effects.hasTimer && (
          <p className="font-semibold">Stop their timer first: until then, deleting is refused.</p>
        )}
      </div>
    </Notice>
  );
}
