import { DateTime } from "luxon";
import { settings } from "~/domain/settings/store.server";
import { setClock } from "~/platform/clock";

export interface Happening {
  at: Date;
  happen: () => Promise<unknown>;
}

/** An hour of the business day, `days` from today. A weekend gives the next weekday further out. */
export function workday(days: number, hour: number): Date {
  let day = DateTime.now().setZone(settings().site.timeZone).startOf("day").plus({ days });
  while (day.weekday > 5) day = day.plus({ days: days < 0 ? -1 : 1 });
  return day.set({ hour }).toJSDate();
}

/** Plays the happenings in order, each with the clock at its own time. */
export async function play(happenings: Happening[]): Promise<void> {
  for (const { at, happen } of happenings.toSorted((a, b) => a.at.getTime() - b.at.getTime())) {
    setClock(at);
    await happen();
  }
  setClock(null);
}
