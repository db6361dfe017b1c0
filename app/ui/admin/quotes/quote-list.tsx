import { Link, useSearchParams } from "@remix-run/react";
import { FileSignature, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import type { QuoteFilter, QuoteRow } from "~/domain/quotes/list.server";
import { quotePath, QUOTES_PATH, quoteTitle } from "~/domain/quotes/quote";
import { withQuery } from "~/web/shared/urls";
import { ButtonLink } from "../../kit/button";
import { Card } from "../../kit/card";
import { EmptyState } from "../../kit/empty-state";
import { Filters } from "../../kit/filters";
import { Page } from "../../kit/page";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { QUOTE_COLUMNS, QuoteBadge } from "../../quotes/quote-parts";

export const BACK_TO_QUOTES = { to: QUOTES_PATH, label: "Quotes" };

const FILTERS: { value: QuoteFilter; label: string }[] = [
  { value: "draft", label: "Draft" },
  { value: "open", label: "Awaiting answer" },
  { value: "to-bill", label: "Accepted, to invoice" },
  { value: "deposit", label: "Deposit invoiced" },
  { value: "accepted", label: "All accepted" },
  { value: "ended", label: "Not taken up" },
];

function QuoteName({ quote }: { quote: QuoteRow }): ReactNode {
  const link = (
    <Link to={quotePath(quote.id)} className="link">
      {quoteTitle(quote)}
    </Link>
  );
  return <TwoLines main={link} note={quote.item} />;
}

const COLUMNS: Column<QuoteRow>[] = [
  { header: "Quote", cell: (quote) => <QuoteName quote={quote} /> },
  {
    header: "For",
    cell: ({ recipient: { name, email, isLead } }) => (
      <TwoLines main={isLead ? `${name} (lead)` : name} note={email} />
    ),
  },
  ...QUOTE_COLUMNS,
];

export function QuoteList({ list }: { list: Paged<QuoteRow> }): ReactNode {
  const [params] = useSearchParams();
  const empty =
    params.get("q") || params.get("status") ? (
      <EmptyState icon={FileSignature} title="No quotes match" />
    ) : (
      <EmptyState icon={FileSignature} title="No quotes yet">
        Write one for a client or a lead. They accept it by a link, and you get a draft invoice.
      </EmptyState>
    );
  return (
    <Page
      title="Quotes"
      description="What you have offered. Nothing here is owed until you invoice it."
      actions={
        <ButtonLink to={quotePath()}>
          <Plus /> New Quote
        </ButtonLink>
      }
    >
      <Filters
        search="Search by name, number or line"
        selects={[{ name: "status", label: "Status", all: "All statuses", options: FILTERS }]}
      />
      <PagedTable caption="Quotes" columns={COLUMNS} list={list} empty={empty} />
    </Page>
  );
}

/** The latest few, on a client's or a lead's page. */
export function QuoteRecords({ quotes }: { quotes: QuoteRow[] }): ReactNode {
  return (
    <ul className="divide-y text-sm">
      {quotes.map((quote) => (
        <li key={quote.id} className="flex items-center gap-3 py-3 first:pt-0 last:pb-0">
          <div className="min-w-0 flex-1 wrap-anywhere">
            <QuoteName quote={quote} />
          </div>
          <div className="text-right">
            <p className="font-semibold tabular-nums">{formatMoney(quote.totalCents)}</p>
            <QuoteBadge {...quote} />
          </div>
        </li>
      ))}
    </ul>
  );
}

/** Nothing, until the client has a quote. */
export function ClientQuotesCard({
  email,
  quotes,
}: {
  email: string;
  quotes: QuoteRow[] | null;
}): ReactNode {
  if (!quotes?.length) return null;
  const all = (
    <Link to={withQuery(QUOTES_PATH, { q: email })} className="link text-sm leading-7">
      All quotes
    </Link>
  );
  return (
    <Card title="Quotes" actions={all}>
      <QuoteRecords quotes={quotes} />
    </Card>
  );
}
