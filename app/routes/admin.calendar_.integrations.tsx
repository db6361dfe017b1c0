import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
import {
  type Added,
  confirmCalendar,
  connectCalendar,
  listBusyCalendars,
  removeBusyCalendar,
  uploadCalendar,
} from "~/domain/calendars/busy/calendars.server";
import { refreshBusyCalendar } from "~/domain/calendars/busy/refresh.server";
import { feedAddress, switchFeed } from "~/domain/calendars/feed.server";
import { calendarChoice } from "~/domain/calendars/profile.server";
import { busyCalendarSchema } from "~/domain/calendars/schemas";
import { calendlySchema } from "~/domain/scheduling/calendly/schemas";
import { calendlySetup, saveCalendly } from "~/domain/scheduling/calendly/setup.server";
import { readUpload } from "~/domain/submissions/uploads.server";
import { BusyCalendarsCard } from "~/ui/admin/calendar/busy-calendars-card";
import { calendlyFields, CalendlySettingsCard } from "~/ui/admin/calendar/calendly-settings-card";
import { FeedCard } from "~/ui/admin/calendar/feed-card";
import { CalendarSettingsPage } from "~/ui/admin/calendar/settings-page";
import { calendarParam, idSchema, settingsPath } from "~/web/pages/calendar.server";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess, redirectWithToast } from "~/web/request/toast.server";
import type { Toast } from "~/web/shared/messages";
import { privateMeta } from "~/web/shared/meta";

/** The page's forms ask first. A program that posts without the field is not held up. */
const askingSchema = z.object({ asksFirst: checkboxField });

function toastFor({ isPending, clashes, hasWarning }: Added, done: string): Toast {
  if (isPending) {
    const description = `It is busy during ${clashes}. Choose Add Anyway or Discard.`;
    return { title: "Calendar not added yet", description, tone: "error" };
  }
  const sentences = [
    done,
    hasWarning && "See the notes under its name",
    clashes && `It is busy during ${clashes}, which you may want to move`,
  ];
  return { title: "Success", description: sentences.filter(Boolean).join(". ") };
}

export const meta = privateMeta("Integrations");

export const loader = guard("staff:calendar.manage", async ({ actor, url }) => {
  const calendar = await calendarChoice(actor, calendarParam(url));
  return json({
    calendar,
    calendars: await listBusyCalendars(actor, calendar.id),
    feed: await feedAddress(actor, calendar.id),
    calendly: calendar.oversees ? await calendlySetup(actor) : null,
  });
});

export const action = guard("staff:calendar.manage", (visit) => {
  const calendarId = calendarParam(visit.url);
  const back = settingsPath(visit.url);
  return handleForms(visit, {
    connect: form(
      busyCalendarSchema.merge(askingSchema),
      async ({ asksFirst, ...values }, { actor }) => {
        const added = await connectCalendar({ actor, ...values }, { asksFirst, calendarId });
        return redirectWithToast(back, toastFor(added, "Calendar connected successfully"));
      },
    ),
    upload: form(
      askingSchema,
      async (options, { actor, files: [file] }) => {
        const upload = file && { name: file.name, bytes: await readUpload(file) };
        const added = await uploadCalendar(actor, upload, { ...options, calendarId });
        return redirectWithToast(back, toastFor(added, "Calendar uploaded successfully"));
      },
      { acceptsFiles: true },
    ),
    confirm: form(idSchema, async ({ id }, { actor }) => {
      await confirmCalendar(actor, id);
      return redirectWithSuccess(back, "Calendar added successfully");
    }),
    refresh: form(idSchema, async ({ id }, { actor }) => {
      await refreshBusyCalendar(actor, id);
      return redirectWithSuccess(back, "Calendar refreshed successfully");
    }),
    remove: form(idSchema, async ({ id }, { actor }) => {
      await removeBusyCalendar(actor, id);
      return redirectWithSuccess(back, "Calendar removed successfully");
    }),
    "issue-feed": form(z.object({}), async (_values, { actor }) => {
      await switchFeed(actor, true, calendarId);
      return redirectWithSuccess(back, "The feed has a new address. No earlier one works.");
    }),
    "revoke-feed": form(z.object({}), async (_values, { actor }) => {
      await switchFeed(actor, false, calendarId);
      return redirectWithSuccess(back, "Feed revoked successfully");
    }),
    calendly: form(
      onlyEdits(calendlySchema, async () => calendlyFields(await calendlySetup(visit.actor))),
      async (values, { actor }) => {
        await saveCalendly(actor, values);
        return redirectWithSuccess(back, "Calendly settings saved successfully");
      },
    ),
  });
});

export default function Integrations(): ReactNode {
  const { calendar, calendars, feed, calendly } = useLoaderData<typeof loader>();
  const whose = calendar.name ? `The calendars of ${calendar.name}` : "Your own calendars";
  return (
    <CalendarSettingsPage
      title="Integrations"
      description={`${whose}${calendly ? ", and Calendly" : ""}.`}
      calendar={calendar}
    >
      <BusyCalendarsCard calendars={calendars} />
      <FeedCard address={feed} />
      {calendly && <CalendlySettingsCard calendly={calendly} />}
    </CalendarSettingsPage>
  );
}
