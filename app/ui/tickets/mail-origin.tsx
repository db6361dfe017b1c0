import { Link } from "@remix-run/react";
import { Mail } from "lucide-react";
import type { ReactNode } from "react";
import { incomingMailPath } from "~/domain/mail-in/incoming";
import type { MailOrigin } from "~/domain/tickets/mail-origin.server";

export function WholeMessage({ text }: { text: string | null }): ReactNode {
  if (text === null) return null;
  return (
    <details className="mt-2 text-sm">
      <summary className="cursor-pointer py-1 font-semibold text-brand">Whole message</summary>
      <p dir="auto" className="mt-1 border-l-2 pl-3 whitespace-pre-wrap text-muted">
        {text}
      </p>
    </details>
  );
}

/** The foot of a post that came by mail. */
export function MailOriginNote({ mail }: { mail: MailOrigin }): ReactNode {
  const origin = mail.sender ? `By email from ${mail.sender}` : "By email";
  return (
    <div className="mt-3 border-t pt-3 text-sm text-muted">
      <p className="flex items-center gap-2">
        <Mail className="size-4 shrink-0" />
        {mail.mailId ? (
          <Link to={incomingMailPath(mail.mailId)} className="min-w-0 underline hover:text-ink">
            {origin}
          </Link>
        ) : (
          <span className="min-w-0">{origin}</span>
        )}
      </p>
      {mail.leftOut.length > 0 && (
        <p className="mt-1 text-warning">Could not be attached: {mail.leftOut.join(", ")}</p>
      )}
      <WholeMessage text={mail.wholeText} />
    </div>
  );
}
