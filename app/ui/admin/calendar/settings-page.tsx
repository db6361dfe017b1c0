import type { ReactNode } from "react";
import { Tabs } from "../../kit/filters";
import { Page } from "../../kit/page";

const TABS = [
  { label: "Availability", to: "/admin/calendar/availability" },
  { label: "Event Types", to: "/admin/calendar/event-types" },
  { label: "Integrations", to: "/admin/calendar/integrations" },
] as const;

interface SettingsPageProps {
  title: (typeof TABS)[number]["label"];
  description: string;
  children: ReactNode;
}

/** One of the calendar's three pages of settings. */
export function CalendarSettingsPage({
  title,
  description,
  children,
}: SettingsPageProps): ReactNode {
  return (
    <Page
      title={title}
      description={description}
      back={{ to: "/admin/calendar", label: "Calendar" }}
    >
      <Tabs
        label="Calendar settings"
        tabs={TABS.map((tab) => ({ ...tab, isCurrent: tab.label === title }))}
      />
      {children}
    </Page>
  );
}
