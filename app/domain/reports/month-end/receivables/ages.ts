import { DAY_MS } from "~/platform/clock";

export const OVERDUE = ["1-30", "31-60", "61-90", "over-90"] as const;
export const OWED = ["not-due", ...OVERDUE] as const;

export type Age = (typeof OWED)[number] | "due-back";

export const AGE_NAMES: Record<Age, string> = {
  "not-due": "Not yet due",
  "1-30": "1–30 days",
  "31-60": "31–60 days",
  "61-90": "61–90 days",
  "over-90": "Over 90 days",
  "due-back": "Due back",
};

export function daysPastDue(dueOn: string, date: string): number {
  return Math.max(0, (Date.parse(date) - Date.parse(dueOn)) / DAY_MS);
}

export function ageOf(cents: number, daysLate: number): Age {
  return cents < 0 ? "due-back" : (OWED[Math.ceil(daysLate / 30)] ?? "over-90");
}
