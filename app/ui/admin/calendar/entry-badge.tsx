import type { ReactNode } from "react";
import type { AgendaEntry } from "~/domain/scheduling/entries.server";
import { Badge, type Tone } from "../../kit/badge";

const TYPES: Record<AgendaEntry["type"], { label: string; tone: Tone }> = {
  consultation: { label: "Consultation", tone: "blue" },
  intro: { label: "Intro call", tone: "blue" },
  internal: { label: "Internal", tone: "green" },
  blocked: { label: "Blocked", tone: "orange" },
  day_off: { label: "Day off", tone: "yellow" },
  busy: { label: "Busy", tone: "grey" },
};

export function EntryBadge({ type }: Pick<AgendaEntry, "type">): ReactNode {
  return <Badge tone={TYPES[type].tone}>{TYPES[type].label}</Badge>;
}
