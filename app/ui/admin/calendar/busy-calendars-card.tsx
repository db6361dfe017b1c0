import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import type { ListedCalendar } from "~/domain/calendars/busy/calendars.server";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { TextField } from "../../kit/field";
import { ActionButton, Form, FormActions } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { Time } from "../../kit/time";

const ASKS_FIRST = { asksFirst: "true" };

function Notes({ notes }: { notes: string[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice tone="yellow" title="Notes from reading this calendar">
      <ul className="list-disc pl-5">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </Notice>
  );
}

function PendingRow({ calendar }: { calendar: ListedCalendar }): ReactNode {
  const { id, name, pendingClashes, notes } = calendar;
  const choices = (
    <div className="flex flex-wrap gap-2">
      <ActionButton intent="confirm" hidden={{ id }} busyLabel="Adding...">
        Add Anyway
      </ActionButton>
      <ActionButton intent="remove" hidden={{ id }} variant="dangerGhost">
        Discard
      </ActionButton>
    </div>
  );
  return (
    <li className="grid gap-2 py-3 first:pt-0">
      <p className="font-semibold">{name}</p>
      <Notice tone="yellow" title="Not added yet" action={choices}>
        This calendar is busy during {pendingClashes}. Adding it closes its times to new bookings,
        and moves or cancels none that you have.
      </Notice>
      <Notes notes={notes} />
    </li>
  );
}

function CalendarRow({ calendar }: { calendar: ListedCalendar }): ReactNode {
  const { id, name, host, refreshedAt, lastError, notes, busyCount } = calendar;
  if (calendar.pendingClashes) return <PendingRow calendar={calendar} />;
  return (
    <li className="grid gap-2 py-3 first:pt-0">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-0 flex-1 basis-56">
          <p className="font-semibold">{name}</p>
          <p className="text-sm text-muted">
            {formatCount(busyCount, "busy period")} ahead ·{" "}
            {host ? `Fetched from ${host}` : "Uploaded"} <Time at={refreshedAt} />
          </p>
        </div>
        {host && (
          <ActionButton intent="refresh" hidden={{ id }} busyLabel="Refreshing...">
            Refresh
          </ActionButton>
        )}
        <ActionButton intent="remove" hidden={{ id }} variant="dangerGhost">
          Remove
        </ActionButton>
      </div>
      {lastError && (
        <Notice tone="red" title="The last refresh failed">
          {lastError} The last good copy stays in use.
        </Notice>
      )}
      <Notes notes={notes} />
    </li>
  );
}

export function BusyCalendarsCard({ calendars }: { calendars: ListedCalendar[] }): ReactNode {
  return (
    <Card
      title="Busy Calendars"
      description="Events in your Google, Outlook or Apple calendar take their time out of the bookable hours."
    >
      {calendars.length > 0 && (
        <ul className="mb-5 divide-y border-b wrap-anywhere">
          {calendars.map((calendar) => (
            <CalendarRow key={calendar.id} calendar={calendar} />
          ))}
        </ul>
      )}
      <div className="grid items-start gap-8 md:grid-cols-2">
        <Form intent="connect" hidden={ASKS_FIRST} resetOnSuccess keepScroll>
          <TextField
            name="url"
            label="Secret Address"
            type="url"
            autoComplete="off"
            hint="The calendar's private iCal (.ics) link. It is fetched every 15 minutes."
          />
          <TextField name="name" label="Name (optional)" />
          <FormActions>
            <Button busyLabel="Connecting...">Connect Calendar</Button>
          </FormActions>
        </Form>
        <Form intent="upload" hidden={ASKS_FIRST} acceptsFiles resetOnSuccess keepScroll>
          <TextField
            name="file"
            label="Calendar File"
            type="file"
            accept=".ics,.ical,text/calendar"
            hint="Up to 10 MB. A file of the same name replaces the earlier one."
          />
          <FormActions>
            <Button variant="secondary" busyLabel="Reading...">
              Upload Calendar
            </Button>
          </FormActions>
        </Form>
      </div>
    </Card>
  );
}
