import { Link } from "@remix-run/react";
import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import type { TeamChoice } from "~/domain/scheduling/entries.server";
import type { Band } from "~/domain/scheduling/week-layout";
import type { TimedEntry, WeekEntry } from "~/domain/scheduling/week.server";
import { colourOf } from "./team-switch";

const PLAIN_LOOKS = {
  internal: "border-ink bg-white ring-1 ring-line ring-inset",
  blocked: "border-edge bg-sand",
  day_off: "border-edge bg-sand",
  busy: "border-line bg-[repeating-linear-gradient(135deg,var(--color-sand)_0_4px,var(--color-paper)_4px_8px)]",
};

const BLOCK_CLASS =
  "block overflow-hidden rounded-md border-l-3 px-1.5 text-xs leading-4 hover:brightness-95";

interface EntryProps<Shown> {
  entry: Shown;
  team: TeamChoice;
  /** Its day's page. */
  to: string;
}

function lookOf({ type, calendarId }: WeekEntry, team: TeamChoice): string {
  const isCall = type === "consultation" || type === "intro";
  return isCall ? colourOf(team, calendarId).block : PLAIN_LOOKS[type];
}

/** Where the day's schedule has the entry, with its buttons. */
export function anchorOf(id: string): string {
  return `entry-${id}`;
}

function whoseIn({ chosen }: TeamChoice, { whose, calendarId }: WeekEntry): string | null {
  return chosen === calendarId ? null : whose;
}

export function AllDayEntry({ entry, team, to }: EntryProps<WeekEntry>): ReactNode {
  const whose = whoseIn(team, entry);
  return (
    <Link
      to={`${to}#${anchorOf(entry.id)}`}
      title={[entry.title, whose].filter(Boolean).join(", ")}
      className={clsx(BLOCK_CLASS, "min-h-6 py-1", lookOf(entry, team))}
    >
      <span className="block truncate font-semibold">{entry.title}</span>
      {whose && <span className="block truncate">{whose}</span>}
    </Link>
  );
}

/** Places a band of the day within the axis. */
export function bandStyle({ from, to }: Band, axis: Band): CSSProperties {
  const length = axis.to - axis.from;
  return {
    top: `${((from - axis.from) / length) * 100}%`,
    height: `${((to - from) / length) * 100}%`,
  };
}

export function TimedBlock({
  entry,
  team,
  to,
  axis,
}: EntryProps<TimedEntry> & { axis: Band }): ReactNode {
  const { title, time, start, note, lane, laneSpan, laneCount } = entry;
  const whose = whoseIn(team, entry);
  const label = [title, time, note, whose, entry.isOver && "completed"].filter(Boolean).join(", ");
  // As many lines as the block has room for.
  const lines = [whose, start, note]
    .filter(Boolean)
    .slice(0, Math.floor((entry.to - entry.from) / 15) - 1);
  const style = {
    ...bandStyle(entry, axis),
    left: `${(lane / laneCount) * 100}%`,
    width: `${(laneSpan / laneCount) * 100}%`,
  };
  return (
    <li style={style} className="absolute pr-0.5 pb-px">
      <Link
        to={`${to}#${anchorOf(entry.id)}`}
        aria-label={label}
        title={label}
        className={clsx(BLOCK_CLASS, "h-full pt-0.5", lookOf(entry, team))}
      >
        <span className={clsx("block truncate font-semibold", entry.isOver && "ticked")}>
          {title}
        </span>
        {lines.map((line, index) => (
          <span key={index} className="block truncate text-ink-soft">
            {line}
          </span>
        ))}
      </Link>
    </li>
  );
}
