import type { ReactNode } from "react";

/** A bar for `value` out of `max`, capped at 100%. */
export function Progress({
  label,
  value,
  max,
}: {
  label: string;
  value: number;
  max: number;
}): ReactNode {
  const percent = max > 0 ? Math.min(100, Math.round((value / max) * 100)) : 100;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-2 overflow-hidden rounded-full bg-sand"
    >
      <svg aria-hidden className="size-full">
        <rect width={`${percent}%`} height="100%" rx="4" className="fill-brand" />
      </svg>
    </div>
  );
}
