import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { saveScheduling, weeklyHoursText } from "~/domain/calendars/availability.server";
import { addDaysOff, upcomingTimeOff } from "~/domain/calendars/blocks.server";
import { daysOffSchema, weeklyHoursSchema } from "~/domain/calendars/schemas";
import { settings } from "~/domain/settings/store.server";
import { TimeOffCard, WeeklyHoursCard } from "~/ui/admin/calendar/availability-cards";
import { CalendarSettingsPage } from "~/ui/admin/calendar/settings-page";
import { redirectAfterBlocking, removeBlockForm } from "~/web/pages/calendar.server";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Availability");

export const loader = guard("staff:calendar.manage", async ({ actor, url }) =>
  json({
    hours: await weeklyHoursText(actor),
    timeOff: await upcomingTimeOff(actor, pageParam(url)),
    timeZone: settings().site.timeZone,
  }),
);

export const action = guard("staff:calendar.manage", (visit) =>
  handleForms(visit, {
    hours: form(
      onlyEdits(weeklyHoursSchema, () => weeklyHoursText(visit.actor)),
      async (values, { actor }) => {
        await saveScheduling(actor, values);
        return redirectWithSuccess(visit.url.pathname, "Weekly hours saved successfully");
      },
    ),
    "days-off": form(daysOffSchema, async (values, { actor }) =>
      redirectAfterBlocking(visit.url.pathname, await addDaysOff(actor, values)),
    ),
    remove: removeBlockForm(visit.url),
  }),
);

export default function Availability(): ReactNode {
  const { hours, timeOff, timeZone } = useLoaderData<typeof loader>();
  return (
    <CalendarSettingsPage title="Availability" description="When clients can book.">
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        <WeeklyHoursCard hours={hours} timeZone={timeZone} />
        <TimeOffCard list={timeOff} timeZone={timeZone} />
      </div>
    </CalendarSettingsPage>
  );
}
