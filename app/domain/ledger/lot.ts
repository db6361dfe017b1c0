import { formatHours } from "../basics/format";

export const EXPIRY_WARNING_DAYS = 7;

/** The reason of the entry that empties a voided lot. */
export const HOURS_REMOVED = "Hours removed";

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

/** Minutes that are still the client's, but cannot be booked while their payment is disputed. */
export function heldMinutes(lot: LotState, at: Date): number {
  return lotStatus(lot, at) === "frozen" && !hasExpired(lot, at) ? freeMinutes(lot) : 0;
}

/** What a client has left, which is the balance on their statement. */
export function leftMinutes(lot: LotState, at: Date): number {
  return availableMinutes(lot, at) + lot.reservedMinutes + heldMinutes(lot, at);
}

/** Where the minutes of a lot or a balance are. Those refunded or removed are no part of it. */
export interface TimeSplit {
  usedMinutes: number;
  reservedMinutes: number;
  availableMinutes: number;
  heldMinutes: number;
  expiredMinutes: number;
}

/** Just those figures, for a page that must not get the rest of the record. */
export function splitOf(split: TimeSplit): TimeSplit {
  const { usedMinutes, reservedMinutes, availableMinutes, heldMinutes, expiredMinutes } = split;
  return { usedMinutes, reservedMinutes, availableMinutes, heldMinutes, expiredMinutes };
}

export function wholeOf(split: TimeSplit): number {
  const unused = split.reservedMinutes + split.availableMinutes + split.heldMinutes;
  return split.usedMinutes + unused + split.expiredMinutes;
}

/** "0h 30m of 2h 0m used · 1h 30m expired" */
export function describeSplit(split: TimeSplit): string {
  const whole = wholeOf(split);
  if (whole === 0) return "All time was refunded or removed";
  const parts = [
    `${formatHours(split.usedMinutes)} of ${formatHours(whole)} used`,
    split.reservedMinutes > 0 && `${formatHours(split.reservedMinutes)} reserved`,
    split.heldMinutes > 0 && `${formatHours(split.heldMinutes)} on hold`,
    split.expiredMinutes > 0 && `${formatHours(split.expiredMinutes)} expired`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Changes whenever a figure that an admin can edit does, which exposes an edit from a stale page. */
export function lotVersion(lot: LotFigures & { priceCents: number }): string {
  return [lot.totalMinutes, lot.usedMinutes, lot.priceCents].join("/");
}
