import type { ReactNode } from "react";
import { formatDate } from "~/domain/basics/format";
import type { RetainerOverview } from "~/domain/retainers/overview.server";
import { type RetainerState, STATE_NAMES } from "~/domain/retainers/standing";
import { Badge, type Tone } from "../kit/badge";

const STATE_TONES: Record<RetainerState, Tone> = {
  upcoming: "blue",
  active: "green",
  waiting: "red",
  pausing: "yellow",
  paused: "yellow",
  ending: "orange",
  ended: "grey",
};

export function RetainerBadge({ state }: { state: RetainerState }): ReactNode {
  return <Badge tone={STATE_TONES[state]}>{STATE_NAMES[state]}</Badge>;
}

/** "Renews on Feb 28, 2027" */
export function describeCourse({
  state,
  renewsOn,
  pausedFromOn,
  endsOn,
}: RetainerOverview): string {
  if (endsOn) return `${state === "ended" ? "Ended" : "Ends"} on ${formatDate(endsOn)}`;
  if (pausedFromOn)
    return `${state === "paused" ? "Paused since" : "Pauses on"} ${formatDate(pausedFromOn)}`;
  if (state === "waiting") return `Was due to renew on ${formatDate(renewsOn)}`;
  return `${state === "upcoming" ? "Starts" : "Renews"} on ${formatDate(renewsOn)}`;
}
