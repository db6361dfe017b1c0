import { formatDate, formatHours } from "../basics/format";

/** Test and real minutes never mix, so each has a balance of its own. */
export interface Account {
  service: string;
  isTest: boolean;
}

export interface StatementLine extends Account {
  id: number;
  at: string;
  activity: string;
  detail: string;
  lotLabel: string;
  workNote: string | null;
  /** Who the session was for, once the client has had more than one person. */
  person: string | null;
  /** The day of the work that it concerns, and who did it. */
  work: { date: string; by: string | null; isWorthSaying: boolean } | null;
  /** Signed. */
  minutes: number;
  /** The account's unused minutes after this line, reserved ones included. */
  balance: number;
}

/** Opening + added − used − removed = closing. */
export interface AccountSummary extends Account {
  id: string;
  opening: number;
  added: number;
  used: number;
  removed: number;
  closing: number;
}

/** Tells accounts apart, as their names may not. */
export function accountKey({ service, isTest }: Account): string {
  return isTest ? `${service}:test` : service;
}

export function accountName(
  { service, isTest }: Account,
  nameOf: (service: string) => string,
): string {
  return isTest ? `${nameOf(service)} (test)` : nameOf(service);
}

/** 90 → "+1h 30m" */
export function formatChange(minutes: number): string {
  return minutes > 0 ? `+${formatHours(minutes)}` : formatHours(minutes);
}

export const SUMMARY_FIGURES = [
  ["Opening", "opening"],
  ["Added", "added"],
  ["Used", "used"],
  ["Removed", "removed"],
  ["Closing", "closing"],
] as const;

/** "Worked on Mar 12, 2027 by Name" */
export function describeWork({ work }: StatementLine): string | null {
  if (!work?.isWorthSaying) return null;
  return `Worked on ${formatDate(work.date)}${work.by ? ` by ${work.by}` : ""}`;
}
