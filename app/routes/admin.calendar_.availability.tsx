import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { checkboxField } from "~/domain/basics/fields";
import { timeZoneOptions } from "~/domain/basics/time-zones";
import { saveScheduling, weeklyHoursText } from "~/domain/calendars/availability.server";
import { addDaysOff, upcomingTimeOff } from "~/domain/calendars/blocks.server";
import { EVERYONE } from "~/domain/calendars/names";
import {
  calendarChoice,
  calendarProfile,
  giveCalendar,
  saveProfile,
  staffWithoutCalendar,
} from "~/domain/calendars/profile.server";
import { daysOffSchema, profileSchema, weeklyHoursSchema } from "~/domain/calendars/schemas";
import { catalog } from "~/domain/catalog/store.server";
import { settings } from "~/domain/settings/store.server";
import { TimeOffCard, WeeklyHoursCard } from "~/ui/admin/calendar/availability-cards";
import { MoreCalendarsCard, ProfileCard, profileFields } from "~/ui/admin/calendar/profile-cards";
import { CalendarSettingsPage } from "~/ui/admin/calendar/settings-page";
import {
  calendarParam,
  idSchema,
  redirectAfterBlocking,
  removeBlockForm,
  settingsPath,
} from "~/web/pages/calendar.server";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import type { SavedValues } from "~/web/shared/saved-values";
import { pageParam, withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Availability");

export const loader = guard("staff:calendar.manage", async ({ actor, url }) => {
  const calendar = await calendarChoice(actor, calendarParam(url));
  const profile = await calendarProfile(actor, calendar.id);
  return json({
    calendar,
    profile,
    zones: profile ? timeZoneOptions(calendar.zone) : [],
    businessZone: settings().site.timeZone,
    hours: await weeklyHoursText(actor, calendar.id),
    timeOff: await upcomingTimeOff(actor, pageParam(url), calendar.id),
    withoutCalendar: await staffWithoutCalendar(actor),
  });
});

export const action = guard("staff:calendar.manage", (visit) => {
  const calendarId = calendarParam(visit.url);
  const back = settingsPath(visit.url);

  async function savedProfile(): Promise<SavedValues> {
    const profile = await calendarProfile(visit.actor, calendarId);
    return profile ? profileFields(profile, catalog().services) : {};
  }

  return handleForms(visit, {
    hours: form(
      onlyEdits(weeklyHoursSchema, () => weeklyHoursText(visit.actor, calendarId)),
      async (values, { actor }) => {
        await saveScheduling(actor, values, calendarId);
        return redirectWithSuccess(back, "Weekly hours saved successfully");
      },
    ),
    "days-off": form(
      daysOffSchema.extend({ isHoliday: checkboxField }),
      async ({ isHoliday, ...days }, { actor }) =>
        redirectAfterBlocking(
          back,
          await addDaysOff(actor, days, isHoliday ? EVERYONE : calendarId),
        ),
    ),
    remove: removeBlockForm(visit.url),
    profile: form(onlyEdits(profileSchema, savedProfile), async (profile, { actor }) => {
      await saveProfile(actor, profile, calendarId);
      return redirectWithSuccess(back, "Booking settings saved successfully");
    }),
    open: form(idSchema, async ({ id }, { actor }) => {
      const calendar = await giveCalendar(actor, id);
      return redirectWithSuccess(
        withQuery(visit.url.pathname, { calendar }),
        "The calendar is open. Check its hours.",
      );
    }),
  });
});

export default function Availability(): ReactNode {
  const { calendar, profile, zones, businessZone, hours, timeOff, withoutCalendar } =
    useLoaderData<typeof loader>();
  const description = `When clients can book${calendar.name ? ` ${calendar.name}` : ""}.`;
  return (
    <CalendarSettingsPage title="Availability" description={description} calendar={calendar}>
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        <WeeklyHoursCard hours={hours} timeZone={calendar.zone} />
        <TimeOffCard list={timeOff} calendar={calendar} businessZone={businessZone} />
      </div>
      {profile && <ProfileCard profile={profile} zones={zones} businessZone={businessZone} />}
      <MoreCalendarsCard staff={withoutCalendar} />
    </CalendarSettingsPage>
  );
}
