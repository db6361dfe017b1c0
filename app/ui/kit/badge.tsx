import clsx from "clsx";
import type { ReactNode } from "react";

export const TONES = {
  green: "bg-success-soft text-success",
  blue: "bg-info-soft text-info",
  yellow: "bg-warning-soft text-warning",
  orange: "bg-caution-soft text-caution",
  red: "bg-danger-soft text-danger",
  grey: "bg-sand text-muted",
};

export type Tone = keyof typeof TONES;

export function Badge({
  tone = "grey",
  children,
}: {
  tone?: Tone;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      className={clsx(
        "inline-block rounded-full px-2.5 py-0.5 font-sans text-xs leading-5 font-semibold tracking-normal whitespace-nowrap first-letter:uppercase",
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}
