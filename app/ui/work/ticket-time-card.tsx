import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatDate, formatHours } from "~/domain/basics/format";
import type { TicketTime } from "~/domain/reports/work/ticket-time.server";
import { TIME_PATH } from "~/web/shared/time-paths";
import { pathOf, withQuery } from "~/web/shared/urls";
import { ButtonLink } from "../kit/button";
import { Card } from "../kit/card";
import { TrackTimeButton } from "./timer-control";

export function TicketTimeCard({
  ticketId: ticket,
  clientId: client,
  minutes,
  entries,
}: TicketTime & { ticketId: string; clientId: string }): ReactNode {
  const back = pathOf(useLocation());
  return (
    <Card
      title="Time Spent"
      description={minutes > 0 ? `${formatHours(minutes)} in all` : "None yet."}
    >
      {entries.length > 0 && (
        <ul className="mb-5 divide-y text-sm">
          {entries.map((entry) => (
            <li key={entry.id} className="flex justify-between gap-4 py-2.5 first:pt-0 last:pb-0">
              <span className="min-w-0 text-muted">
                {[formatDate(entry.date), entry.staff].filter(Boolean).join(" · ")}
              </span>
              <span className="shrink-0 font-medium">{formatHours(entry.minutes)}</span>
            </li>
          ))}
        </ul>
      )}
      <div className="flex flex-wrap gap-2">
        <TrackTimeButton from={{ ticket }} />
        <ButtonLink
          to={withQuery(`${TIME_PATH}/new`, { client, ticket, back })}
          size="sm"
          variant="secondary"
        >
          Add Work
        </ButtonLink>
      </div>
    </Card>
  );
}
