import { Form } from "@remix-run/react";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { addDays } from "~/domain/basics/days";
import { formatDate } from "~/domain/basics/format";
import type { Timesheet } from "~/domain/reports/work/timesheet.server";
import { WHOLE_TEAM } from "~/domain/work/grid";
import { TIME_PATH } from "~/web/shared/time-paths";
import { Button, ButtonLink } from "../kit/button";
import { SelectField, TextField } from "../kit/field";
import { HiddenFields } from "../kit/form";
import { useQueryLink } from "../scheduling/use-query-link";

export interface SheetProps {
  sheet: Timesheet;
  today: string;
}

/** Moves between days or weeks, and between people. */
export function SheetToolbar({
  sheet,
  today,
  isWeek,
}: SheetProps & { isWeek: boolean }): ReactNode {
  const { date, days, staffId, staffOptions } = sheet;
  const linkWith = useQueryLink();
  const [unit, step] = isWeek ? ["week", 7] : ["day", 1];
  const first = days[0]?.date ?? date;
  const showsToday = isWeek ? days.some((day) => day.date === today) : date === today;
  const linkTo = (day: string | null): string => linkWith({ date: day, page: null });

  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <ButtonLink
          to={linkTo(addDays(date, -step))}
          size="sm"
          variant="secondary"
          aria-label={`Previous ${unit}`}
          preventScrollReset
          className="px-2.5!"
        >
          <ChevronLeft />
        </ButtonLink>
        <ButtonLink
          to={linkTo(addDays(date, step))}
          size="sm"
          variant="secondary"
          aria-label={`Next ${unit}`}
          preventScrollReset
          className="px-2.5!"
        >
          <ChevronRight />
        </ButtonLink>
        <h2 className="mx-1 text-lg sm:text-xl">
          {isWeek ? `Week of ${formatDate(first)}` : formatDate(date)}
        </h2>
        {!showsToday && (
          <ButtonLink to={linkTo(null)} size="sm" variant="ghost" preventScrollReset>
            Today
          </ButtonLink>
        )}
      </div>
      <Form
        key={`${date} ${staffId}`}
        method="get"
        action={TIME_PATH}
        className="flex flex-wrap items-center gap-2 max-sm:w-full"
      >
        <HiddenFields values={{ view: isWeek ? "week" : null }} />
        {staffOptions.length > 0 && (
          <SelectField
            name="staff"
            label="Whose time"
            hideLabel
            options={staffOptions}
            defaultValue={staffId ?? WHOLE_TEAM}
            className="w-full sm:w-48"
          />
        )}
        <TextField
          name="date"
          type="date"
          label="Go to day"
          hideLabel
          defaultValue={date}
          className="w-42 max-sm:flex-1"
        />
        <Button variant="secondary">Show</Button>
      </Form>
    </div>
  );
}
