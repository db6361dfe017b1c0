import type { z } from "zod";
import { db, transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { CALENDLY_LEAVER_PREFIX, calendlyCalendarId } from "../../accounts/staff.server";
import { DomainError } from "../../basics/errors";
import {
  asOption,
  type CalendarOption,
  listCalendars,
  STAFFED,
} from "../../calendars/calendar.server";
import type { Settings } from "../../settings/defaults";
import { readFact } from "../../settings/facts.server";
import { changeSettings, settings, siteUrl } from "../../settings/store.server";
import { CALENDLY_LENGTHS } from "./links";
import type { calendlySchema } from "./schemas";

export type CalendlySetup = Settings["calendly"] & {
  webhookUrl: string;
  hasSecret: boolean;
  lastEventAt: string | null;
  /** Where its bookings could go. Empty while there is no choice. */
  calendars: CalendarOption[];
};

export async function calendlySetup(actor: Principal): Promise<CalendlySetup> {
  authorize(actor, "schedule.oversee");
  const webhooks = await readFact(db, "webhooks");
  const calendarId = calendlyCalendarId();
  const staffed = (await listCalendars(db)).filter(({ isStaffed }) => isStaffed);
  return {
    ...settings().calendly,
    calendarId,
    calendars: staffed.some(({ id }) => id !== calendarId) ? staffed.map(asOption) : [],
    webhookUrl: siteUrl("/webhooks/calendly"),
    hasSecret: Boolean(env().CALENDLY_WEBHOOK_SECRET),
    lastEventAt: webhooks?.calendlyAt ?? null,
  };
}

export async function saveCalendly(
  actor: Principal,
  form: z.infer<typeof calendlySchema>,
): Promise<void> {
  authorize(actor, "schedule.oversee");
  const links: Settings["calendly"]["links"] = {};
  for (const length of CALENDLY_LENGTHS) {
    const field = `link${length}` as const;
    const link = form[field];
    if (link) links[length] = link;
    else if (form.enabled) {
      throw new DomainError(`${length}-minute link is required to use Calendly`, { field });
    }
  }
  const { enabled, calendarId } = form;
  await transact(async (tx) => {
    if (calendarId && !(await tx.calendar.count({ where: { id: calendarId, ...STAFFED } }))) {
      throw new DomainError("Choose a calendar from the list", { field: "calendarId" });
    }
    if (!enabled || (calendarId && calendarId !== calendlyCalendarId())) {
      await tx.flag.deleteMany({ where: { key: { startsWith: CALENDLY_LEAVER_PREFIX } } });
    }
    const values = { enabled, links, ...(calendarId && { calendarId }) };
    await changeSettings(tx, { actor, section: "calendly", values });
  });
}
