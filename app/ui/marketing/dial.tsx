import clsx from "clsx";
import type { ReactNode } from "react";

/** A clock face with `fraction` of its hour filled. */
export function Dial({ fraction, className }: { fraction: number; className: string }): ReactNode {
  return (
    <svg
      viewBox="-50 -50 100 100"
      aria-hidden
      fill="none"
      className={clsx("-rotate-90", className)}
    >
      <circle r="50" className="fill-ink" />
      <circle
        r="43"
        pathLength="120"
        strokeWidth="5"
        strokeDasharray="1 9"
        strokeDashoffset="0.5"
        className="stroke-mist"
      />
      <circle
        r="17.5"
        pathLength="1"
        strokeWidth="35"
        strokeDasharray={`${fraction} 1`}
        className="stroke-lime"
      />
    </svg>
  );
}
