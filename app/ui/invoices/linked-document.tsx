import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { useRoot } from "../hooks/use-root";
import { CenteredCard } from "../shell/centered-card";

/** The paper on which an invoice or a quote is read by its link. */
export function LinkedDocument({ children }: { children: ReactNode }): ReactNode {
  return (
    <article className="mx-auto grid w-[calc(100%-2rem)] max-w-3xl grid-cols-1 gap-7 rounded-card rounded-tr-[3.5rem] bg-white p-5 text-ink [--focus-ring:var(--color-brand)] sm:p-9">
      {children}
    </article>
  );
}

/** For somebody who came by a quote, and may never have signed in. */
export function PortalHint(): ReactNode {
  return (
    <>
      Your quotes, invoices and hours are kept in the{" "}
      <Link to="/client/login" className="underline">
        client portal
      </Link>
      . If you have no password yet,{" "}
      <Link to="/forgot-password" className="underline">
        ask for a link to choose one
      </Link>
      .
    </>
  );
}

export function DeadLink({ problem }: { problem: string | null }): ReactNode {
  const { email } = useRoot().site;
  return (
    <CenteredCard title="Link Not Valid" description={problem}>
      <a href={`mailto:${email}`} className="link">
        {email}
      </a>
    </CenteredCard>
  );
}
