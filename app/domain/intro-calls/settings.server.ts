import { db, transact } from "~/platform/db/client.server";
import { isMailConfigured } from "~/platform/smtp.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { NO_INTRO_HOST_KEY } from "../accounts/staff.server";
import { clearFlag } from "../audit/flags.server";
import { DomainError } from "../basics/errors";
import { asOption, bookableCalendars, type CalendarOption } from "../calendars/calendar.server";
import { idsOf } from "../catalog/services";
import { INTRO_CALL_PATH } from "../pages/addresses";
import type { Settings } from "../settings/defaults";
import { changeSettings, settings, siteUrl } from "../settings/store.server";
import { HOST_BOX } from "./names";
import { hostsAmong } from "./times.server";

export interface IntroSetup {
  /** By the names of the form's fields. */
  saved: Record<string, number | boolean>;
  /** Empty on a site of one. */
  consultants: CalendarOption[];
  address: string;
  hasHost: boolean;
}

export async function introSetup(actor: Principal): Promise<IntroSetup> {
  authorize(actor, "schedule.oversee");
  const { enabled, minutes, mostPerDay } = settings().introCalls;
  const bookable = await bookableCalendars(db);
  const hosts = idsOf(hostsAmong(bookable));
  const choices = bookable.length > 1 ? bookable : [];
  const boxes = choices.map(({ id }) => [HOST_BOX + id, hosts.includes(id)]);
  return {
    saved: { enabled, minutes, mostPerDay, ...Object.fromEntries(boxes) },
    consultants: choices.map(asOption),
    address: siteUrl(INTRO_CALL_PATH),
    hasHost: hosts.length > 0,
  };
}

/** Calls that are booked keep their time, length and consultant. */
export async function saveIntroSettings(
  actor: Principal,
  values: Settings["introCalls"],
): Promise<void> {
  authorize(actor, "schedule.oversee");
  if (values.enabled && !isMailConfigured()) {
    const message = "Visitors confirm their call by email, so set up email first";
    throw new DomainError(message, { field: "enabled" });
  }
  return transact(async (tx) => {
    const bookable = idsOf(await bookableCalendars(tx));
    const chosen = bookable.filter((id) => values.calendarIds.includes(id));
    if (values.enabled && bookable.length > 1 && chosen.length === 0) {
      throw new DomainError("Choose at least one consultant to take intro calls.");
    }
    const calendarIds = chosen.length === bookable.length ? [] : chosen;
    await changeSettings(tx, { actor, section: "introCalls", values: { ...values, calendarIds } });
    await clearFlag(tx, NO_INTRO_HOST_KEY);
  });
}
