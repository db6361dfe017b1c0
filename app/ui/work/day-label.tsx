import clsx from "clsx";
import type { ReactNode } from "react";
import { weekdayOf } from "~/domain/basics/days";

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** "Mon 12", on two lines where there is no room. */
export function DayLabel({ date, today }: { date: string; today: string }): ReactNode {
  return (
    <span
      className={clsx(
        "mx-auto flex w-fit gap-x-1 px-1.5 py-0.5 text-xs font-semibold whitespace-nowrap max-sm:flex-col",
        date === today && "rounded-control bg-lime text-ink",
      )}
    >
      <span>{WEEKDAYS[weekdayOf(date) - 1]}</span> <span>{Number(date.slice(8))}</span>
    </span>
  );
}
