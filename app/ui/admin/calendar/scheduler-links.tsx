import { Link } from "@remix-run/react";
import { CalendarPlus, Clock, ExternalLink, Plug, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { reachOf } from "~/domain/access/permissions";
import { CALENDLY_ADMIN_PAGES } from "~/domain/scheduling/calendly/links";
import { withQuery } from "~/web/shared/urls";
import { useRoot } from "../../hooks/use-root";
import { buttonClass, ButtonLink } from "../../kit/button";
import { Card } from "../../kit/card";

const PAGES = [
  { key: "scheduler", label: "Open Scheduler", path: "book", icon: CalendarPlus },
  { key: "availability", label: "Manage Availability", path: "availability", icon: Clock },
  {
    key: "eventTypes",
    label: "Configure Event Types",
    path: "event-types",
    icon: SlidersHorizontal,
  },
  { key: "integrations", label: "Manage Integrations", path: "integrations", icon: Plug },
] as const;

interface SchedulerLinksProps {
  usesCalendly: boolean;
  /** Whose settings the buttons lead to. Null means the viewer's own. */
  calendarId: string | null;
}

/** The four buttons, which lead to the built-in pages or, for an owner, to Calendly's. */
export function SchedulerLinks({ usesCalendly, calendarId }: SchedulerLinksProps): ReactNode {
  const role = useRoot().user?.staffRole;
  const leadsToCalendly = usesCalendly && role && reachOf(role, "schedule.oversee");
  const description = usesCalendly ? (
    <>
      Clients book through Calendly.{" "}
      {leadsToCalendly && (
        <Link to="integrations" className="link">
          Change the settings here
        </Link>
      )}
    </>
  ) : (
    "Clients book with the built-in scheduler."
  );
  return (
    <Card title="Scheduling" description={description}>
      <div className="grid gap-2 sm:grid-cols-2 xl:flex xl:flex-wrap">
        {PAGES.map(({ key, label, path, icon: Icon }) => {
          const variant = key === "scheduler" ? "primary" : "secondary";
          return leadsToCalendly ? (
            <a
              key={key}
              href={CALENDLY_ADMIN_PAGES[key]}
              target="_blank"
              rel="noreferrer"
              className={buttonClass({ variant })}
            >
              {label}
              <ExternalLink />
            </a>
          ) : (
            <ButtonLink
              key={key}
              to={withQuery(`/admin/calendar/${path}`, {
                calendar: key === "scheduler" ? null : calendarId,
              })}
              variant={variant}
            >
              <Icon />
              {label}
            </ButtonLink>
          );
        })}
      </div>
    </Card>
  );
}
