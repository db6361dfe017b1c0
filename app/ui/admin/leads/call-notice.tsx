import type { ReactNode } from "react";
import { formatInstant } from "~/domain/basics/format";
import type { LeadCall } from "~/domain/intro-calls/staff-page.server";
import { leadCallPath } from "~/domain/leads/lead";
import { useRoot } from "../../hooks/use-root";
import { ButtonLink } from "../../kit/button";
import { Notice } from "../../kit/notice";

const TITLES: Record<LeadCall["stage"], string> = {
  booked: "Intro call",
  past: "Past intro call",
  cancelled: "Cancelled intro call",
};

/** With `leadId`, it leads on to the page that changes the call. */
export function CallNotice({ call, leadId }: { call: LeadCall; leadId?: string }): ReactNode {
  const { stage, startsAt, minutes, consultant, canChange } = call;
  const when = formatInstant(startsAt, useRoot().timeZone);
  const isSameZone = when === formatInstant(startsAt, call.timeZone);
  const action = leadId && canChange && (
    <ButtonLink to={leadCallPath(leadId)} size="sm" variant="secondary">
      Move or Cancel
    </ButtonLink>
  );
  return (
    <Notice
      tone={stage === "booked" ? "green" : "grey"}
      title={`${TITLES[stage]}: ${when}`}
      action={action}
    >
      {minutes} min{consultant && ` with ${consultant}`}
      {!isSameZone && ` · ${formatInstant(startsAt, call.timeZone, "time")} for them`}
    </Notice>
  );
}
