import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { previewMail } from "~/domain/mail/list.server";
import { MailBadge } from "~/ui/admin/mail-table";
import { Facts } from "~/ui/kit/card";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { Time } from "~/ui/kit/time";
import { guard } from "~/web/request/gate.server";

export const loader = guard("staff:site.manage", async ({ actor, param }) =>
  json(await previewMail(actor, param("mailId"))),
);

export default function MailDialog(): ReactNode {
  const mail = useLoaderData<typeof loader>();
  const willRetry = mail.status === "queued" && mail.attempts > 0;
  return (
    <Dialog title={mail.subject}>
      <Facts
        facts={[
          ["To", mail.recipient],
          ["Status", <MailBadge key="status" mail={mail} />],
          ["Created", <Time key="created" at={mail.createdAt} />],
          ["Sent", mail.sentAt && <Time at={mail.sentAt} />],
          ["Bounced", mail.bouncedAt && <Time at={mail.bouncedAt} />],
          ["Attempts", mail.attempts],
          ["Next attempt", willRetry && <Time at={mail.nextAttemptAt} />],
          ["Last error", mail.lastError],
        ]}
      />
      <div className="my-5 grid grid-cols-1 gap-3 rounded-control bg-paper p-4 text-sm whitespace-pre-line">
        <h3 className="text-lg">{mail.heading}</h3>
        <p>{mail.paragraphs.join("\n\n")}</p>
        {mail.facts && <Facts facts={mail.facts} />}
        {mail.quote && <blockquote className="border-l-2 pl-3">{mail.quote}</blockquote>}
        {mail.buttonLabel && (
          <p className="text-muted">
            Button: {mail.buttonLabel}. Only the recipient gets its link.
          </p>
        )}
      </div>
      <CancelLink>Done</CancelLink>
    </Dialog>
  );
}
