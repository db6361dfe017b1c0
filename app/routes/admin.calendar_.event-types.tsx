import { json } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import type { z } from "zod";
import {
  bookingRules,
  saveScheduling,
  type Scheduling,
} from "~/domain/calendars/availability.server";
import { calendarChoice } from "~/domain/calendars/profile.server";
import {
  agencyRulesSchema,
  bookingRulesSchema,
  meetingLinkSchema,
} from "~/domain/calendars/schemas";
import { soldSessionLengths } from "~/domain/catalog/store.server";
import { introSettingsSchema } from "~/domain/intro-calls/schemas";
import { introSetup, saveIntroSettings } from "~/domain/intro-calls/settings.server";
import { sessionLengths } from "~/domain/sessions/booking-rules";
import { settings } from "~/domain/settings/store.server";
import { IntroCallsCard } from "~/ui/admin/calendar/intro-calls-card";
import { RulesCards } from "~/ui/admin/calendar/rules-cards";
import { CalendarSettingsPage } from "~/ui/admin/calendar/settings-page";
import { Badge } from "~/ui/kit/badge";
import { Card } from "~/ui/kit/card";
import { calendarParam, settingsPath } from "~/web/pages/calendar.server";
import { onlyEdits } from "~/web/request/edits.server";
import { form, type FormHandler, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Event Types");

export const loader = guard("staff:calendar.manage", async ({ actor, url }) => {
  const calendar = await calendarChoice(actor, calendarParam(url));
  const lengths = sessionLengths(
    Infinity,
    settings().sessions.maxLengthMinutes,
    soldSessionLengths(),
  );
  const intro = calendar.oversees ? await introSetup(actor) : null;
  return json({ calendar, rules: await bookingRules(actor, calendar.id), lengths, intro });
});

export const action = guard("staff:calendar.manage", (visit) => {
  const calendarId = calendarParam(visit.url);

  function saving(
    schema: z.ZodType<Partial<Scheduling>, z.ZodTypeDef, unknown>,
    what: string,
  ): FormHandler<Response> {
    return form(
      onlyEdits(schema, () => bookingRules(visit.actor, calendarId)),
      async (values, { actor }) => {
        await saveScheduling(actor, values, calendarId);
        return redirectWithSuccess(settingsPath(visit.url), `${what} saved successfully`);
      },
    );
  }

  return handleForms(visit, {
    rules: saving(bookingRulesSchema, "Booking rules"),
    shared: saving(agencyRulesSchema, "Booking rules"),
    link: saving(meetingLinkSchema, "Meeting link"),
    "intro-calls": form(
      onlyEdits(introSettingsSchema, async () => (await introSetup(visit.actor)).saved),
      async (values, { actor }) => {
        await saveIntroSettings(actor, values);
        return redirectWithSuccess(settingsPath(visit.url), "Intro calls saved successfully");
      },
    ),
  });
});

export default function EventTypes(): ReactNode {
  const { calendar, rules, lengths, intro } = useLoaderData<typeof loader>();
  return (
    <CalendarSettingsPage
      title="Event Types"
      description="What clients can book, and on what terms."
      calendar={calendar}
    >
      <RulesCards rules={rules} calendar={calendar} />
      <Card
        title="Session Lengths"
        description={
          <>
            Quarter hours, up to the maximum session length in{" "}
            {calendar.oversees ? (
              <Link to="/admin/settings" className="link">
                Settings
              </Link>
            ) : (
              "Settings"
            )}
            .
          </>
        }
      >
        <p className="flex flex-wrap gap-2">
          {lengths.map((length) => (
            <Badge key={length}>{length} min</Badge>
          ))}
        </p>
      </Card>
      {intro && <IntroCallsCard setup={intro} />}
    </CalendarSettingsPage>
  );
}
