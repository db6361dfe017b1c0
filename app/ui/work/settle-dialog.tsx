import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import type { Settlement } from "~/domain/work/settle.server";
import { unbilledPath } from "~/web/shared/time-paths";
import { useSeen } from "../hooks/use-seen";
import { Button, ButtonLink } from "../kit/button";
import { CancelLink, Dialog } from "../kit/dialog";
import { Form, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { useQueryLink } from "../scheduling/use-query-link";

/** For one entry, or for all of a client's. */
export function SettleLinks({ entryId }: { entryId?: string }): ReactNode {
  const linkWith = useQueryLink();
  const look = {
    size: entryId ? "sm" : "md",
    variant: "secondary",
    preventScrollReset: true,
  } as const;
  return (
    <>
      <ButtonLink {...look} to={linkWith({ settle: "cover", entry: entryId ?? null })}>
        {entryId ? "Cover" : "Cover From Hours"}
      </ButtonLink>
      <ButtonLink {...look} to={linkWith({ settle: "writeOff", entry: entryId ?? null })}>
        {entryId ? "Write Off" : "Write Off All"}
      </ButtonLink>
    </>
  );
}

interface SettleDialogProps extends Settlement {
  clientId: string;
  way: "cover" | "writeOff";
  entryId: string | null;
}

function question({ way, minutes, worthCents, coverableMinutes }: SettleDialogProps): string {
  if (minutes === 0) return "That work is no longer unbilled.";
  if (way === "writeOff") {
    return `${formatHours(minutes)} of work, worth ${formatMoney(worthCents)}, will never be charged. This cannot be undone here.`;
  }
  if (coverableMinutes === 0) return "The client has no hours that can cover this work.";
  const rest = minutes - coverableMinutes;
  return `${formatHours(coverableMinutes)} will be taken from the client's hours, the oldest work first.${rest > 0 ? ` ${formatHours(rest)} stays unbilled.` : ""}`;
}

export function SettleDialog(props: SettleDialogProps): ReactNode {
  const { clientId, way, entryId, minutes, coverableMinutes, entries, isCapped } = props;
  const seenMinutes = useSeen(minutes);
  const closeTo = unbilledPath(clientId);
  const title = way === "cover" ? "Cover From Hours" : "Write Off";
  const isPossible = (way === "cover" ? coverableMinutes : minutes) > 0;
  return (
    <Dialog title={title} size="sm" closeTo={closeTo}>
      <Form intent={way} hidden={{ entry: entryId, seenMinutes }}>
        <p>{question(props)}</p>
        {isCapped && (
          <Notice>This takes the oldest {entries} entries. Do it again for the rest.</Notice>
        )}
        <FormActions>
          {isPossible && (
            <Button variant={way === "cover" ? "primary" : "danger"} busyLabel="Saving...">
              {title}
            </Button>
          )}
          <CancelLink closeTo={closeTo}>{isPossible ? "Cancel" : "Close"}</CancelLink>
        </FormActions>
      </Form>
    </Dialog>
  );
}
