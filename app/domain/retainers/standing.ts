import type { Retainer } from "~/platform/db/client.server";

export type RetainerState =
  | "upcoming"
  | "active"
  | "waiting"
  | "pausing"
  | "paused"
  | "ending"
  | "ended";

export const STATE_NAMES: Record<RetainerState, string> = {
  upcoming: "Not started",
  active: "Active",
  waiting: "Renewal waiting",
  pausing: "Pausing",
  paused: "Paused",
  ending: "Ending",
  ended: "Ended",
};

export const RETAINERS_PATH = "/admin/retainers";

export function retainerPath(retainerId: string): string {
  return `${RETAINERS_PATH}/${retainerId}`;
}

type Course = Pick<Retainer, "startsOn" | "renewsOn" | "pausedFromOn" | "endsOn" | "endedAt">;

/** Whether its first period has been made. */
export function hasBegun({ startsOn, renewsOn }: Course): boolean {
  return renewsOn > startsOn;
}

/** Whether its next renewal opens a period. */
export function goesOn({ pausedFromOn, endsOn }: Course): boolean {
  return pausedFromOn === null && endsOn === null;
}

export function stateOf(retainer: Course, today: string): RetainerState {
  const { renewsOn, pausedFromOn, endsOn, endedAt } = retainer;
  if (endedAt || (endsOn && endsOn < today)) return "ended";
  if (endsOn) return "ending";
  if (pausedFromOn) return pausedFromOn <= today ? "paused" : "pausing";
  if (renewsOn <= today) return "waiting";
  return hasBegun(retainer) ? "active" : "upcoming";
}

export const COURSE_STEPS = ["renew", "resume", "pause", "end"] as const;

export type CourseStep = (typeof COURSE_STEPS)[number];

/** What staff can do with a retainer in each state, besides changing it. */
export const STEPS_FROM: Record<RetainerState, CourseStep[]> = {
  upcoming: ["end"],
  active: ["pause", "end"],
  waiting: ["renew", "pause", "end"],
  pausing: ["resume", "end"],
  paused: ["resume", "end"],
  ending: ["resume"],
  ended: [],
};
