import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { calendlySetup, saveCalendly } from "~/domain/scheduling/availability.server";
import {
  connectCalendar,
  listBusyCalendars,
  removeBusyCalendar,
  uploadCalendar,
} from "~/domain/scheduling/busy/calendars.server";
import { refreshBusyCalendar } from "~/domain/scheduling/busy/refresh.server";
import { feedAddress, switchFeed } from "~/domain/scheduling/feed.server";
import { busyCalendarSchema, calendlySchema } from "~/domain/scheduling/schemas";
import { BusyCalendarsCard } from "~/ui/admin/calendar/busy-calendars-card";
import { CalendlySettingsCard } from "~/ui/admin/calendar/calendly-settings-card";
import { FeedCard } from "~/ui/admin/calendar/feed-card";
import { CalendarSettingsPage } from "~/ui/admin/calendar/settings-page";
import { idSchema } from "~/web/calendar.server";
import { form, handleForms } from "~/web/forms.server";
import { guard } from "~/web/gate.server";
import { privateMeta } from "~/web/meta";
import { redirectWithSuccess } from "~/web/toast.server";

const PATH = "/admin/calendar/integrations";

export const meta = privateMeta("Integrations");

export const loader = guard("admin", async () =>
  json({ calendars: await listBusyCalendars(), feed: feedAddress(), calendly: calendlySetup() }),
);

export const action = guard("admin", (visit) =>
  handleForms(visit, {
    connect: form(busyCalendarSchema, async (values, { actor }) => {
      await connectCalendar({ actor, ...values });
      return redirectWithSuccess(PATH, "Calendar connected successfully");
    }),
    upload: form(
      z.object({}),
      async (_values, { actor, files }) => {
        await uploadCalendar(actor, files[0]);
        return redirectWithSuccess(PATH, "Calendar uploaded successfully");
      },
      { acceptsFiles: true },
    ),
    refresh: form(idSchema, async ({ id }, { actor }) => {
      await refreshBusyCalendar(actor, id);
      return redirectWithSuccess(PATH, "Calendar refreshed successfully");
    }),
    remove: form(idSchema, async ({ id }, { actor }) => {
      await removeBusyCalendar(actor, id);
      return redirectWithSuccess(PATH, "Calendar removed successfully");
    }),
    "issue-feed": form(z.object({}), async (_values, { actor }) => {
      await switchFeed(actor, true);
      return redirectWithSuccess(PATH, "The feed has a new address. No earlier one works.");
    }),
    "revoke-feed": form(z.object({}), async (_values, { actor }) => {
      await switchFeed(actor, false);
      return redirectWithSuccess(PATH, "Feed revoked successfully");
    }),
    calendly: form(calendlySchema, async (values, { actor }) => {
      await saveCalendly(actor, values);
      return redirectWithSuccess(PATH, "Calendly settings saved successfully");
    }),
  }),
);

export default function Integrations(): ReactNode {
  const { calendars, feed, calendly } = useLoaderData<typeof loader>();
  return (
    <CalendarSettingsPage title="Integrations" description="Your own calendars, and Calendly.">
      <BusyCalendarsCard calendars={calendars} />
      <FeedCard address={feed} />
      <CalendlySettingsCard calendly={calendly} />
    </CalendarSettingsPage>
  );
}
