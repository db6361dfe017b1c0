import { Link } from "@remix-run/react";
import clsx from "clsx";
import { ChevronLeft, ChevronRight, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatInstant } from "~/domain/basics/format";
import { placeInWeek, weekdayNames } from "~/domain/basics/formats";
import type { MonthView } from "~/domain/scheduling/month-view";
import { ButtonLink } from "../kit/button";
import { MONTH_GRID_ID, useQueryLink } from "./use-query-link";

const CELL_CLASS =
  "relative mx-auto grid aspect-square w-full max-w-11 place-items-center rounded-full text-sm tabular-nums";

const monthName = new Intl.DateTimeFormat("en-US", {
  month: "long",
  year: "numeric",
  timeZone: "UTC",
});

/** "2027-03-12" → "Friday, March 12" */
export function formatDay(date: string): string {
  return formatInstant(date, "UTC", "day");
}

interface MonthGridProps {
  view: MonthView;
  /** `slots`: only days with free times can be picked. `agenda`: any can, and can be let go. */
  purpose: "slots" | "agenda";
}

function Turn(props: { month: string | null; label: string; icon: LucideIcon }): ReactNode {
  const { month, label, icon: Icon } = props;
  const linkWith = useQueryLink(MONTH_GRID_ID);
  const className = "grid size-10 place-items-center rounded-full";
  if (!month) {
    return (
      <span className={clsx(className, "text-line")}>
        <Icon className="size-5" />
      </span>
    );
  }
  return (
    <Link
      to={linkWith({ month })}
      preventScrollReset
      aria-label={label}
      className={clsx(className, "hover:bg-sand")}
    >
      <Icon className="size-5" />
    </Link>
  );
}

function DayCell(props: MonthGridProps & MonthView["days"][number]): ReactNode {
  const { view, purpose, date, count } = props;
  const linkWith = useQueryLink(MONTH_GRID_ID);
  const number = Number(date.slice(-2));
  const isPicked = date === view.picked;
  const todayClass = date === view.today && "ring-1 ring-edge ring-inset";
  if (purpose === "slots" && count === 0) {
    return <span className={clsx(CELL_CLASS, todayClass, "text-muted")}>{number}</span>;
  }

  const letsGo = isPicked && purpose === "agenda";
  const noun = purpose === "slots" ? "free time" : "event";
  return (
    <Link
      to={linkWith(letsGo ? { day: null, month: view.month } : { day: date, month: null })}
      preventScrollReset
      aria-label={`${formatDay(date)}, ${formatCount(count, noun)}`}
      aria-current={isPicked ? "date" : undefined}
      className={clsx(CELL_CLASS, "font-semibold transition-colors", todayClass, {
        "bg-ink text-white": isPicked,
        "bg-brand-soft text-brand hover:bg-lime hover:text-brand-deep":
          !isPicked && purpose === "slots",
        "hover:bg-sand": !isPicked && purpose === "agenda",
      })}
    >
      {number}
      {purpose === "agenda" && count > 0 && (
        <span
          className={clsx(
            "absolute bottom-1 size-1.5 rounded-full",
            isPicked ? "bg-lime" : "bg-brand",
          )}
        />
      )}
    </Link>
  );
}

/** At a month's end, the arrow alone would leave the calendar looking full. */
export function MoreDaysLink({ month }: { month: string }): ReactNode {
  const linkWith = useQueryLink(MONTH_GRID_ID);
  return (
    <ButtonLink
      to={linkWith({ month })}
      preventScrollReset
      variant="secondary"
      className="mx-auto w-full max-w-sm"
    >
      More Days in {monthName.format(new Date(`${month}-01`))} <ChevronRight />
    </ButtonLink>
  );
}

/** A month, whose days are links that set `day` in the URL. */
export function MonthGrid({ view, purpose }: MonthGridProps): ReactNode {
  const first = new Date(`${view.month}-01`);
  const title = monthName.format(first);
  const weekdays = weekdayNames();
  return (
    <nav id={MONTH_GRID_ID} aria-label={title} className="mx-auto w-full max-w-sm">
      <div className="mb-2 flex items-center">
        <p className="mr-auto pl-2 font-display text-lg font-semibold">{title}</p>
        <Turn month={view.previous} label="Previous month" icon={ChevronLeft} />
        <Turn month={view.next} label="Next month" icon={ChevronRight} />
      </div>
      <div className="grid grid-cols-7 gap-1 text-center">
        {weekdays.map((name) => (
          <span key={name} aria-hidden className="pb-1 text-xs font-semibold text-muted">
            {name.slice(0, 2)}
          </span>
        ))}
        {weekdays.slice(0, placeInWeek(first.getUTCDay() || 7)).map((name) => (
          <span key={`before-${name}`} />
        ))}
        {view.days.map((day) => (
          <DayCell key={day.date} view={view} purpose={purpose} {...day} />
        ))}
      </div>
    </nav>
  );
}
