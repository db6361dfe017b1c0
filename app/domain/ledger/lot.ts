export const EXPIRY_WARNING_DAYS = 7;

export interface LotFigures {
  totalMinutes: number;
  usedMinutes: number;
  reservedMinutes: number;
}

export interface LotState extends LotFigures {
  expiresAt: Date | null;
  frozenAt: Date | null;
  voidedAt: Date | null;
}

export type LotStatus = "active" | "exhausted" | "expired" | "frozen" | "voided";

/** Minutes that are neither used nor reserved, whatever the lot's state. */
export function freeMinutes(lot: LotFigures): number {
  return lot.totalMinutes - lot.usedMinutes - lot.reservedMinutes;
}

export function totalFreeMinutes(lots: LotFigures[]): number {
  return lots.reduce((total, lot) => total + freeMinutes(lot), 0);
}

export function hasExpired(lot: Pick<LotState, "expiresAt">, at: Date): boolean {
  return lot.expiresAt !== null && lot.expiresAt <= at;
}

export function lotStatus(lot: LotState, at: Date): LotStatus {
  if (lot.voidedAt) return "voided";
  if (lot.frozenAt) return "frozen";
  if (hasExpired(lot, at)) return "expired";
  return lot.usedMinutes >= lot.totalMinutes ? "exhausted" : "active";
}

/** Minutes that the client can book now. */
export function availableMinutes(lot: LotState, at: Date): number {
  return lotStatus(lot, at) === "active" ? freeMinutes(lot) : 0;
}

/** Changes whenever a figure that an admin can edit does, which exposes an edit from a stale page. */
export function lotVersion(lot: LotFigures & { priceCents: number }): string {
  return [lot.totalMinutes, lot.usedMinutes, lot.priceCents].join("/");
}
