import type { WorkFate } from "~/platform/db/client.server";
import { formatHours } from "../basics/format";

/** What became of a piece of work's minutes. They add up to its length. */
export type Accounted = {
  covered: number;
  unbilled: number;
  invoiced: number;
  notCharged: number;
  imported: number;
};

export const NOTHING_ACCOUNTED: Accounted = {
  covered: 0,
  unbilled: 0,
  invoiced: 0,
  notCharged: 0,
  imported: 0,
};

export const FATE_NAMES: Record<WorkFate, string> = {
  unbilled: "unbilled",
  invoiced: "invoiced",
  not_charged: "not charged",
};

/** "5h 0m covered by hours, 1h 30m unbilled" */
export function describeAccount({
  covered,
  unbilled,
  invoiced,
  notCharged,
  imported,
}: Accounted): string {
  const parts = [
    [covered, "covered by hours"],
    [unbilled, FATE_NAMES.unbilled],
    [invoiced, FATE_NAMES.invoiced],
    [notCharged, FATE_NAMES.not_charged],
    [imported, "of imported history"],
  ] as const;
  return parts
    .filter(([minutes]) => minutes > 0)
    .map(([minutes, name]) => `${formatHours(minutes)} ${name}`)
    .join(", ");
}

export function describeUncovered(parts: { fate: WorkFate; minutes: number }[]): string {
  return parts.map(({ fate, minutes }) => `${formatHours(minutes)} ${FATE_NAMES[fate]}`).join(", ");
}

/** A part that was written off stays so, as far as the entry still has minutes beyond its hours. */
export function notChargedAfter(
  before: Accounted & { isNotCharged: boolean },
  { minutes, isNotCharged }: { minutes: number; isNotCharged: boolean },
): number {
  if (isNotCharged) return minutes;
  if (before.isNotCharged) return 0;
  return Math.min(before.notCharged, Math.max(0, minutes - before.covered));
}
