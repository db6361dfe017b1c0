/** What lies ahead of a client's retainer, and how a manager cancels it or takes that back. */
import type { ReactNode } from "react";
import { formatDate, formatHours } from "~/domain/basics/format";
import { describeKeptHours } from "~/domain/periods/terms";
import type { RetainerOverview } from "~/domain/retainers/overview.server";
import { withQuery } from "~/web/shared/urls";
import { usePortalCan } from "../hooks/use-can";
import { ButtonLink } from "../kit/button";
import { ConfirmDialog } from "../kit/dialog";
import { ActionButton, HiddenFields } from "../kit/form";
import { Notice } from "../kit/notice";
import { describeCourse } from "../retainers/retainer-badge";
import { clientRetainerPath } from "./retainer-glances";

type Shown = { retainer: RetainerOverview };

function useMayCancel({ state }: RetainerOverview): boolean {
  return usePortalCan()("retainers.cancel") && state !== "ending" && state !== "ended";
}

function EndingNotice({ retainer }: Shown): ReactNode {
  const { id, renewsOn, isEndedByClient, pausedFromOn } = retainer;
  const mayKeep = usePortalCan()("retainers.cancel") && isEndedByClient;
  const keep = mayKeep && (
    <ActionButton intent="keep" hidden={{ retainerId: id, renewsOn }} busyLabel="Keeping...">
      Keep Retainer
    </ActionButton>
  );
  return (
    <Notice tone="orange" title={describeCourse(retainer)} action={keep}>
      No new hours or fee follow. {describeKeptHours(retainer)}{" "}
      {mayKeep &&
        `If you keep it, it ${pausedFromOn ? "pauses" : "renews and is billed"} on ${formatDate(renewsOn)}.`}
    </Notice>
  );
}

export function CourseNotice({ retainer }: Shown): ReactNode {
  switch (retainer.state) {
    case "ending":
      return <EndingNotice retainer={retainer} />;
    case "pausing":
    case "paused":
      return (
        <Notice tone="yellow" title={describeCourse(retainer)}>
          While it is paused, it brings no new hours and no fee. {describeKeptHours(retainer)}{" "}
          Contact us to resume it.
        </Notice>
      );
    case "waiting":
      return (
        <Notice tone="yellow" title="The new period's hours are not open yet">
          They usually open within minutes. If one of its invoices is long overdue, they wait until
          that is paid.
        </Notice>
      );
    default:
      return null;
  }
}

export function CancelRetainerLink({ retainer }: Shown): ReactNode {
  if (!useMayCancel(retainer)) return null;
  const to = withQuery(clientRetainerPath(retainer.id), { cancel: 1 });
  return (
    <ButtonLink to={to} preventScrollReset variant="secondary">
      Cancel Retainer
    </ButtonLink>
  );
}

/** Its last day, if that lies ahead. */
function lastDayAhead({ lastDayIfEnded, state }: RetainerOverview): string | null {
  return state === "waiting" ? null : lastDayIfEnded;
}

function overageSentence(retainer: RetainerOverview): string {
  const { overageMinutes, renewsOn } = retainer;
  const soFar = overageMinutes > 0 ? `, ${formatHours(overageMinutes)} so far,` : "";
  const when = lastDayAhead(retainer) ? ` on ${formatDate(renewsOn)}` : "";
  return `Any overage${soFar} is still invoiced${when}.`;
}

function hoursSentence(retainer: RetainerOverview): string {
  const { expiring } = retainer;
  if (expiring.length === 0) return describeKeptHours(retainer);
  const parts = expiring.map(
    ({ minutes, lastDay }) => `${formatHours(minutes)} until ${formatDate(lastDay)}`,
  );
  return `You can still use ${parts.join(", and ")}.`;
}

export function CancelRetainerDialog({ retainer }: Shown): ReactNode {
  const { id, name, renewsOn } = retainer;
  const lastDay = lastDayAhead(retainer);
  if (!useMayCancel(retainer)) return null;
  return (
    <ConfirmDialog
      title="Cancel Retainer"
      question={
        lastDay
          ? `${name} ends on ${formatDate(lastDay)}, and until then you can take that back.`
          : `${name} ends at once, which cannot be undone.`
      }
      confirmLabel="Cancel Retainer"
      busyLabel="Cancelling..."
      cancelLabel="Go Back"
      closeTo={clientRetainerPath(id)}
    >
      <HiddenFields values={{ intent: "cancel", retainerId: id, renewsOn }} />
      <ul className="grid list-disc gap-1.5 pl-5 text-sm">
        <li>{hoursSentence(retainer)} Booked sessions stay booked.</li>
        <li>{overageSentence(retainer)}</li>
        <li>There is no further fee. Periods that have begun stay due, and are not refunded.</li>
      </ul>
    </ConfirmDialog>
  );
}
