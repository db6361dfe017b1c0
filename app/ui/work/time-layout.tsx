import { useSearchParams } from "@remix-run/react";
import type { ReactNode } from "react";
import { TIME_PATH, unbilledPath } from "~/web/shared/time-paths";
import { withQuery } from "~/web/shared/urls";
import { Tabs } from "../kit/filters";
import { Page } from "../kit/page";

interface TimeLayoutProps {
  current: "day" | "week" | "unbilled" | "projects";
  actions?: ReactNode;
  children: ReactNode;
}

/** The heading and tabs of the pages under Time. */
export function TimeLayout({ current, actions, children }: TimeLayoutProps): ReactNode {
  const [params] = useSearchParams();
  const kept = { date: params.get("date"), staff: params.get("staff") };
  const tabs = [
    { name: "day", label: "Day", to: withQuery(TIME_PATH, kept) },
    { name: "week", label: "Week", to: withQuery(TIME_PATH, { view: "week", ...kept }) },
    { name: "unbilled", label: "Unbilled", to: unbilledPath() },
    { name: "projects", label: "Projects", to: `${TIME_PATH}/projects` },
  ];
  return (
    <Page title="Time" description="Every minute worked, and what pays for it." actions={actions}>
      <Tabs label="Time" tabs={tabs.map((tab) => ({ ...tab, isCurrent: tab.name === current }))} />
      {children}
    </Page>
  );
}
