/** Times of day, as minutes after midnight. */
import { MINUTES_IN_DAY, NOON } from "../basics/days";
import { siteFormats } from "../basics/formats";

export interface TypedClock {
  /** As a 24-hour clock would read it, unless it says am or pm. */
  minute: number;
  /** A bare time, such as "5" or "9:30", could be in either half of the day. */
  style: "12-hour" | "24-hour" | "bare";
}

/** Reads "9", "09:30", "9.30 pm", "noon" or "24:00". */
export function parseClock(text: string): TypedClock | null {
  const spelled = text.toLowerCase().replace("noon", "12pm").replace("midnight", "12am");
  const match = /^(\d{1,2})(?:[:.]?([0-5]\d)(?::00)?)? ?(?:([ap])\.? ?m?\.?)?$/.exec(spelled);
  if (!match) return null;
  const [, digits = "", minutes = 0, half] = match;
  const hour = Number(digits);
  const minute = hour * 60 + Number(minutes);
  if (half) {
    if (hour < 1 || hour > 12) return null;
    return { minute: (minute % NOON) + (half === "p" ? NOON : 0), style: "12-hour" };
  }
  if (minute > MINUTES_IN_DAY) return null;
  return { minute, style: hour > 12 || digits.startsWith("0") ? "24-hour" : "bare" };
}

/** 570 → "9:30 AM", or "09:30" */
export function formatClock(minutes: number): string {
  const hours = Math.floor(minutes / 60);
  const past = String(minutes % 60).padStart(2, "0");
  if (siteFormats().clock === "24") return `${String(hours).padStart(2, "0")}:${past}`;
  return `${hours % 12 || 12}:${past} ${hours % 24 < 12 ? "AM" : "PM"}`;
}
