import type { ReactNode } from "react";
import { formatCount, formatDate, formatMoney } from "~/domain/basics/format";
import type { QuoteView } from "~/domain/quotes/content.server";
import type { QuoteRow } from "~/domain/quotes/list.server";
import { CLIENT_QUOTES_PATH, type QuoteStanding, STANDING_LABELS } from "~/domain/quotes/quote";
import { usePortalMenu } from "../hooks/use-portal-menu";
import { InvoiceSheet } from "../invoices/invoice-sheet";
import { Badge, type Tone } from "../kit/badge";
import { buttonClass, ButtonLink, type ButtonLook } from "../kit/button";
import { Notice } from "../kit/notice";
import type { Column } from "../kit/table";

const TONES: Record<QuoteStanding, Tone> = {
  draft: "grey",
  open: "yellow",
  expired: "orange",
  accepted: "green",
  "part invoiced": "blue",
  invoiced: "green",
  closed: "grey",
  declined: "red",
  withdrawn: "grey",
  replaced: "grey",
};

export function QuoteBadge({ standing, isTest }: Pick<QuoteRow, "standing" | "isTest">): ReactNode {
  return (
    <>
      <Badge tone={TONES[standing]}>{STANDING_LABELS[standing]}</Badge>{" "}
      {isTest && <Badge tone="orange">Test</Badge>}
    </>
  );
}

/** What the panel's list and the portal's both end with. */
export const QUOTE_COLUMNS: Column<Omit<QuoteRow, "recipient">>[] = [
  {
    header: "Valid until",
    cell: ({ expiresOn }) => <span className="whitespace-nowrap">{formatDate(expiresOn)}</span>,
  },
  { header: "Status", cell: (quote) => <QuoteBadge {...quote} /> },
  { header: "Total", kind: "number", cell: ({ totalCents }) => formatMoney(totalCents) },
];

export function QuoteSheet({ view }: { view: QuoteView }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-6 text-sm">
      {view.revision && <p className="text-muted">{view.revision}.</p>}
      <InvoiceSheet invoice={view} />
      {view.depositTerms && <p className="rounded-control bg-paper p-4">{view.depositTerms}</p>}
    </div>
  );
}

interface SecondStepProps extends Pick<ButtonLook, "variant"> {
  label: string;
  /** Holds it open, as when its form has been refused. */
  isOpen?: boolean;
  children: ReactNode;
}

/** A button that opens a form, which says what it will do before it does it. */
export function SecondStep({ label, variant, isOpen, children }: SecondStepProps): ReactNode {
  const look = { variant: variant ?? "secondary", size: "sm" } as const;
  return (
    <details open={isOpen}>
      <summary className={buttonClass({ ...look, className: "cursor-pointer list-none" })}>
        {label}
      </summary>
      <div className="mt-3 text-sm">{children}</div>
    </details>
  );
}

/** For the portal's dashboard. Its frame has counted them already, for the menu. */
export function OpenQuotesNotice(): ReactNode {
  const count = usePortalMenu()?.openQuotes;
  if (!count) return null;
  const action = (
    <ButtonLink to={CLIENT_QUOTES_PATH} variant="secondary" size="sm">
      View Quotes
    </ButtonLink>
  );
  return <Notice title={`You have ${formatCount(count, "quote")} to answer`} action={action} />;
}
