import clsx from "clsx";
import type { ReactNode } from "react";
import { sum } from "~/domain/basics/numbers";
import { formatLength } from "~/domain/work/length";
import { CARD_CLASS } from "../kit/card";
import { DayLabel } from "./day-label";

/** The frame that the grid and the team's week share. On a phone, a row's name stands over its days. */
const ROW_CLASS =
  "grid grid-cols-7 items-center gap-x-1 gap-y-2 px-2 py-3 sm:px-4 md:grid-cols-[minmax(0,1fr)_repeat(7,3.75rem)_4rem] md:gap-x-1.5 md:py-2 xl:grid-cols-[minmax(0,1fr)_repeat(7,4.5rem)_4.5rem]";

interface WeekRowProps {
  name: ReactNode;
  days: ReactNode[];
  minutes: number;
  className?: string;
}

export function WeekRow({ name, days, minutes, className }: WeekRowProps): ReactNode {
  return (
    <div role="row" className={clsx(ROW_CLASS, className)}>
      <div role="rowheader" className="min-w-0 max-md:col-span-6 max-md:pl-1">
        {name}
      </div>
      {days.map((day, index) => (
        <div key={index} role="cell" className="text-center tabular-nums max-md:row-start-2">
          {day}
        </div>
      ))}
      <div
        role="cell"
        className="text-right font-semibold tabular-nums max-md:col-start-7 max-md:row-start-1 max-md:justify-self-end max-md:pr-1"
      >
        {formatLength(minutes)}
      </div>
    </div>
  );
}

interface WeekTableProps {
  label: string;
  heading: string;
  today: string;
  /** Each day with its total. */
  days: { date: string; minutes: number }[];
  children: ReactNode;
}

export function WeekTable({ label, heading, today, days, children }: WeekTableProps): ReactNode {
  return (
    <div role="table" aria-label={label} className={clsx(CARD_CLASS, "divide-y")}>
      <div
        role="row"
        className={clsx(
          ROW_CLASS,
          "sticky top-0 z-10 rounded-t-card bg-white text-xs font-semibold",
        )}
      >
        <div role="columnheader" className="max-md:sr-only">
          {heading}
        </div>
        {days.map(({ date }) => (
          <div key={date} role="columnheader" className="text-center">
            <DayLabel date={date} today={today} />
          </div>
        ))}
        <div role="columnheader" className="text-right max-md:sr-only">
          Total
        </div>
      </div>
      {children}
      <WeekRow
        name="Total"
        days={days.map(({ minutes }) => formatLength(minutes))}
        minutes={sum(days.map(({ minutes }) => minutes))}
        className="rounded-b-card bg-paper text-sm font-semibold sm:text-base md:py-3"
      />
    </div>
  );
}
