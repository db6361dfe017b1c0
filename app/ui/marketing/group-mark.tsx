import clsx from "clsx";
import type { ReactNode } from "react";
import { groupSurface } from "./group-colors";

/** A quarter of the dial, in a service group's colour. */
export function GroupMark({ color }: { color: string }): ReactNode {
  return <span className={clsx("size-3.5 shrink-0 rounded-tr-full", groupSurface(color))} />;
}
