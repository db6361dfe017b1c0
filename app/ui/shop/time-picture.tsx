import clsx from "clsx";
import type { ReactNode } from "react";
import type { ServiceColor } from "~/domain/catalog/store.server";
import { SURFACES } from "./service-look";

const SLOTS_IN_PACKAGE = 40;
const MOST_DIALS = 4;

function Dial({ minutes }: { minutes: number }): ReactNode {
  return (
    <svg viewBox="-50 -50 100 100" fill="none" className="max-h-20 min-w-0 flex-1 -rotate-90">
      <circle r="48" className="fill-white stroke-ink" strokeWidth="3" />
      <g className="stroke-ink">
        <circle r="41" pathLength="12" strokeDasharray="0.12 0.88" strokeWidth="5" />
        <circle r="17" pathLength="60" strokeDasharray={`${minutes} 60`} strokeWidth="34" />
      </g>
      {minutes === 60 && (
        <path d="M24 0H0l-10 14" className="stroke-white" strokeWidth="4" strokeLinecap="round" />
      )}
    </svg>
  );
}

function HourDots({ hours }: { hours: number }): ReactNode {
  return (
    <div className="grid w-52 grid-cols-10 gap-1">
      {Array.from({ length: SLOTS_IN_PACKAGE }, (_, slot) => (
        <span
          key={slot}
          className={clsx("aspect-square rounded-full", slot < hours ? "bg-ink" : "bg-white/55")}
        />
      ))}
    </div>
  );
}

/** Draws an amount of time at the head of a card: dials for a few hours, a dot each for more. */
export function TimePicture({
  color,
  minutes,
}: {
  color: ServiceColor;
  minutes: number;
}): ReactNode {
  const hours = Math.ceil(minutes / 60);
  return (
    <div
      aria-hidden
      className={clsx(
        "flex h-28 items-center rounded-xl rounded-tr-[2.75rem] px-4 sm:h-32",
        SURFACES[color],
      )}
    >
      {hours > MOST_DIALS ? (
        <HourDots hours={hours} />
      ) : (
        <div className="flex gap-1.5" style={{ width: `${hours * 5.25}rem` }}>
          {Array.from({ length: hours }, (_, hour) => (
            <Dial key={hour} minutes={Math.min(60, minutes - hour * 60)} />
          ))}
        </div>
      )}
    </div>
  );
}
