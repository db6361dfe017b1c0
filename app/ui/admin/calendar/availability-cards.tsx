import type { ReactNode } from "react";
import { formatInstant } from "~/domain/basics/format";
import { siteFormats, WEEKDAYS } from "~/domain/basics/formats";
import type { Paged } from "~/domain/basics/paging";
import { timeZoneLabel } from "~/domain/basics/time-zones";
import type { TimeOff } from "~/domain/calendars/blocks.server";
import type { CalendarChoice } from "~/domain/calendars/profile.server";
import { Badge } from "../../kit/badge";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { EditForm } from "../../kit/edit-form";
import { Checkbox, TextField } from "../../kit/field";
import { ActionButton, Form, FormActions } from "../../kit/form";
import { Pagination } from "../../kit/table";
import { EntryBadge } from "./entry-badge";

export function WeeklyHoursCard({
  hours,
  timeZone,
}: {
  hours: Record<string, string>;
  timeZone: string;
}): ReactNode {
  const example = siteFormats().clock === "24" ? "09:00-12:00, 13:00-18:00" : "9am-12pm, 1pm-6pm";
  return (
    <Card
      title="Weekly Hours"
      description={`In ${timeZoneLabel(timeZone)}. For a break, list two ranges: ${example}. Leave a day empty to close it.`}
    >
      <EditForm intent="hours" saved={hours} keepScroll className="grid gap-3">
        {WEEKDAYS.map((weekday, index) => (
          <TextField
            key={weekday}
            name={`day${index + 1}`}
            label={weekday}
            placeholder="Closed"
            className="items-baseline sm:grid sm:grid-cols-[6.5rem_1fr] [&>p]:col-start-2"
          />
        ))}
        <FormActions>
          <Button busyLabel="Saving...">Save Hours</Button>
        </FormActions>
      </EditForm>
    </Card>
  );
}

function describeSpan({ kind, startsAt, endsAt }: TimeOff, timeZone: string): string {
  const first = formatInstant(startsAt, timeZone, "date");
  if (kind !== "day_off") {
    return `${first}, ${formatInstant(startsAt, timeZone, "clock")} to ${formatInstant(endsAt, timeZone, "time")}`;
  }
  const last = formatInstant(new Date(Date.parse(endsAt) - 1), timeZone, "date");
  return first === last ? first : `${first} to ${last}`;
}

export function TimeOffCard({
  list,
  calendar,
  businessZone,
}: {
  list: Paged<TimeOff>;
  calendar: CalendarChoice;
  businessZone: string;
}): ReactNode {
  const { name, oversees, zone } = calendar;
  return (
    <Card
      title="Days Off"
      description={`Nobody can book ${name ? `${name} on ` : ""}these days. To block part of a day, add an event in the calendar.`}
    >
      <div className="grid gap-5">
        <Form intent="days-off" resetOnSuccess keepScroll className="grid gap-4 sm:grid-cols-2">
          <TextField name="firstDay" label="First Day" type="date" />
          <TextField name="lastDay" label="Last Day (optional)" type="date" />
          <TextField name="title" label="Reason (optional)" className="col-span-full" />
          {name && oversees && (
            <Checkbox
              name="isHoliday"
              label="Agency holiday"
              hint="Closes every calendar, by the days of the business zone."
              className="col-span-full"
            />
          )}
          <FormActions>
            <Button variant="secondary">Add Days Off</Button>
          </FormActions>
        </Form>
        {list.total > 0 && (
          <ul className="divide-y border-t">
            {list.rows.map((block) => (
              <li key={block.id} className="flex items-center gap-3 py-3 last:pb-0">
                <div className="min-w-0 flex-1">
                  <p className="font-semibold">
                    {block.title}{" "}
                    {block.isForEveryone ? (
                      <Badge tone="yellow">Whole agency</Badge>
                    ) : (
                      <EntryBadge type={block.kind} />
                    )}
                  </p>
                  <p className="text-sm text-muted">
                    {describeSpan(block, block.isForEveryone ? businessZone : zone)}
                  </p>
                </div>
                {(oversees || !block.isForEveryone) && (
                  <ActionButton intent="remove" hidden={{ id: block.id }} variant="dangerGhost">
                    Remove
                  </ActionButton>
                )}
              </li>
            ))}
          </ul>
        )}
        <Pagination {...list} />
      </div>
    </Card>
  );
}
