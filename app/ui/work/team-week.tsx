import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { sum } from "~/domain/basics/numbers";
import type { StaffWeek } from "~/domain/reports/work/week.server";
import { formatLength } from "~/domain/work/length";
import { TIME_PATH } from "~/web/shared/time-paths";
import { withQuery } from "~/web/shared/urls";
import type { SheetProps } from "./sheet-toolbar";
import { WeekRow, WeekTable } from "./week-table";

export function TeamWeek({
  sheet,
  today,
  people,
}: SheetProps & { people: StaffWeek[] }): ReactNode {
  return (
    <WeekTable label="The team's week" heading="Who" today={today} days={sheet.days}>
      {people.map(({ id: staff, name, days }) => (
        <WeekRow
          key={staff}
          name={
            <Link
              to={withQuery(TIME_PATH, { view: "week", date: sheet.date, staff })}
              className="link inline-block py-2"
            >
              {name}
            </Link>
          }
          days={days.map(
            ({ date, minutes }) =>
              minutes > 0 && (
                <Link
                  key={date}
                  to={withQuery(TIME_PATH, { date, staff })}
                  className="link block py-2"
                >
                  {formatLength(minutes)}
                </Link>
              ),
          )}
          minutes={sum(days.map(({ minutes }) => minutes))}
        />
      ))}
    </WeekTable>
  );
}
