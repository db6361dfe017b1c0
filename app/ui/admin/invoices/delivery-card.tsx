import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Delivery, Reminders } from "~/domain/delivery/card.server";
import { useHydrated } from "../../hooks/use-hydrated";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { TextField } from "../../kit/field";
import { ActionButton } from "../../kit/form";
import { Time } from "../../kit/time";

function Part({
  title,
  actions,
  children,
}: {
  title: string;
  actions: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3 py-4 text-sm first:pt-0 last:pb-0">
      <div className="min-w-0 flex-1 basis-72">
        <h3 className="mb-1 font-sans font-semibold tracking-normal">{title}</h3>
        {children}
      </div>
      <div className="flex flex-wrap gap-2">{actions}</div>
    </div>
  );
}

/** Only with script, and where the browser allows it. The link's field can always be copied by hand. */
export function CopyButton({ text }: { text: string }): ReactNode {
  const [copied, setCopied] = useState<string>();
  if (!useHydrated() || !navigator.clipboard) return null;
  const copy = (): void =>
    void navigator.clipboard.writeText(text).then(
      () => setCopied(text),
      () => setCopied(undefined),
    );
  return (
    <Button type="button" variant="secondary" size="sm" onClick={copy}>
      {copied === text ? <Check /> : <Copy />}
      {copied === text ? "Copied" : "Copy Link"}
    </Button>
  );
}

export function LinkField({ label, link }: { label: string; link: string }): ReactNode {
  return (
    <TextField
      name="link"
      label={label}
      hideLabel
      value={link}
      readOnly
      onFocus={(event) => event.currentTarget.select()}
    />
  );
}

function LinkPart({ link }: { link: string | null }): ReactNode {
  if (!link) {
    return (
      <Part title="Link" actions={<ActionButton intent="issue-link">Create Link</ActionButton>}>
        <p className="text-muted">This invoice has no link that opens it without a sign-in.</p>
      </Part>
    );
  }
  const actions = (
    <>
      <CopyButton text={link} />
      <ActionButton intent="issue-link">Renew Link</ActionButton>
      <ActionButton intent="revoke-link" variant="dangerGhost">
        Revoke Link
      </ActionButton>
    </>
  );
  return (
    <Part title="Link" actions={actions}>
      <p className="mb-2 text-muted">
        Anyone who has it can read and pay this invoice. Renewing or revoking it ends this link for
        good, in mail and PDFs already sent too.
      </p>
      <LinkField label="Invoice Link" link={link} />
    </Part>
  );
}

function RemindersPart({ status, lastSentAt, isOn }: Reminders): ReactNode {
  const action = isOn !== null && (
    <ActionButton intent={isOn ? "pause-reminders" : "resume-reminders"}>
      {isOn ? "Pause Reminders" : "Resume Reminders"}
    </ActionButton>
  );
  return (
    <Part title="Reminders" actions={action}>
      <p className="text-muted">
        {lastSentAt && (
          <>
            The last was on <Time at={lastSentAt} as="date" />.{" "}
          </>
        )}
        {status}
      </p>
    </Part>
  );
}

export function DeliveryCard({ delivery }: { delivery: Delivery }): ReactNode {
  const { recipients, canMail, link, reminders } = delivery;
  const canSend = canMail && recipients.length > 0;
  const goesTo =
    recipients.length > 0
      ? `Goes to ${recipients.join(", ")}.`
      : "Nobody at this client can be mailed.";
  return (
    <Card title="Delivery">
      <div className="divide-y">
        <Part
          title="Mail"
          actions={
            canSend && (
              <ActionButton intent="send-again" busyLabel="Sending...">
                Send Again
              </ActionButton>
            )
          }
        >
          <p className="wrap-anywhere text-muted">
            {canMail ? goesTo : "No mail can leave this site until SMTP_URL is set."}
          </p>
        </Part>
        <LinkPart link={link} />
        {reminders && <RemindersPart {...reminders} />}
      </div>
    </Card>
  );
}
