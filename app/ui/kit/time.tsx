import type { ReactNode } from "react";
import { formatInstant, type InstantStyle } from "~/domain/basics/format";
import { useRoot } from "../hooks/use-root";

/** An instant in the viewer's own zone. */
export function Time({ at, as = "dateTime" }: { at: string | Date; as?: InstantStyle }): ReactNode {
  const { timeZone } = useRoot();
  return (
    <time
      dateTime={new Date(at).toISOString()}
      className={as === "dateTime" ? undefined : "whitespace-nowrap"}
    >
      {formatInstant(at, timeZone, as)}
    </time>
  );
}
