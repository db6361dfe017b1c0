import { Link } from "@remix-run/react";
import { CalendarPlus, Clock, ExternalLink, Plug, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { CALENDLY_ADMIN_PAGES } from "~/domain/scheduling/calendly/links";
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

/** The four buttons, which lead to the built-in pages or to Calendly's. */
export function SchedulerLinks({ usesCalendly }: { usesCalendly: boolean }): ReactNode {
  const description = usesCalendly ? (
    <>
      Clients book through Calendly.{" "}
      <Link to="integrations" className="link">
        Change the settings here
      </Link>
    </>
  ) : (
    "Clients book with the built-in scheduler."
  );
  return (
    <Card title="Scheduling" description={description}>
      <div className="grid gap-2 sm:grid-cols-2 xl:flex xl:flex-wrap">
        {PAGES.map(({ key, label, path, icon: Icon }) => {
          const variant = key === "scheduler" ? "primary" : "secondary";
          return usesCalendly ? (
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
            <ButtonLink key={key} to={path} variant={variant}>
              <Icon />
              {label}
            </ButtonLink>
          );
        })}
      </div>
    </Card>
  );
}
