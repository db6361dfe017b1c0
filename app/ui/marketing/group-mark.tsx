import clsx from "clsx";
import type { ReactNode } from "react";
import type { ServiceGroupId } from "~/domain/catalog/service-menu";
import { GROUP_COLORS } from "./group-colors";

/** A quarter of the dial, in a service group's colour. */
export function GroupMark({ group }: { group: ServiceGroupId }): ReactNode {
  return <span className={clsx("size-3.5 shrink-0 rounded-tr-full", GROUP_COLORS[group])} />;
}
