import { Fragment, type ReactNode } from "react";
import type { CalendarChoice } from "~/domain/calendars/profile.server";
import { withQuery } from "~/web/shared/urls";
import { Tabs } from "../../kit/filters";
import { Page } from "../../kit/page";
import { TeamSwitch } from "./team-switch";

const TABS = [
  { label: "Availability", to: "/admin/calendar/availability" },
  { label: "Event Types", to: "/admin/calendar/event-types" },
  { label: "Integrations", to: "/admin/calendar/integrations" },
] as const;

interface SettingsPageProps {
  title: (typeof TABS)[number]["label"];
  description: string;
  calendar: CalendarChoice;
  children: ReactNode;
}

/** One of the calendar's three pages of settings. */
export function CalendarSettingsPage({
  title,
  description,
  calendar,
  children,
}: SettingsPageProps): ReactNode {
  const query = { calendar: calendar.name && calendar.id };
  return (
    <Page
      title={title}
      description={description}
      back={{ to: "/admin/calendar", label: "Calendar" }}
    >
      <Tabs
        label="Calendar settings"
        tabs={TABS.map((tab) => ({
          ...tab,
          to: withQuery(tab.to, query),
          isCurrent: tab.label === title,
        }))}
      />
      <TeamSwitch team={{ options: calendar.options, chosen: calendar.id }} />
      <Fragment key={calendar.id}>{children}</Fragment>
    </Page>
  );
}
