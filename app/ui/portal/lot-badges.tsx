import type { ReactNode } from "react";
import type { LotStatus } from "~/domain/ledger/lot";
import { Badge, type Tone } from "../kit/badge";

const STATUS_TONES: Record<LotStatus, Tone> = {
  active: "green",
  exhausted: "grey",
  expired: "red",
  frozen: "blue",
  voided: "blue",
};

export function LotBadges({ status, isTest }: { status: LotStatus; isTest?: boolean }): ReactNode {
  return (
    <span className="inline-flex gap-1.5">
      <Badge tone={STATUS_TONES[status]}>{status}</Badge>
      {isTest && <Badge tone="orange">Test</Badge>}
    </span>
  );
}
