import { json } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import { FileSignature } from "lucide-react";
import type { ReactNode } from "react";
import { type ClientQuote, quotesOfClient } from "~/domain/quotes/portal.server";
import { quoteTitle } from "~/domain/quotes/quote";
import { EmptyState } from "~/ui/kit/empty-state";
import { Page } from "~/ui/kit/page";
import { type Column, PagedTable, TwoLines } from "~/ui/kit/table";
import { QUOTE_COLUMNS } from "~/ui/quotes/quote-parts";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Quotes");

export const loader = guard("user:quotes.read", async ({ actor, url }) =>
  json({ list: await quotesOfClient(actor, pageParam(url)) }),
);

const COLUMNS: Column<ClientQuote>[] = [
  {
    header: "Quote",
    cell: (quote) => (
      <TwoLines
        main={
          <Link to={quote.path} className="link font-semibold">
            {quoteTitle(quote)}
          </Link>
        }
        note={quote.item}
      />
    ),
  },
  ...QUOTE_COLUMNS,
];

export default function ClientQuotes(): ReactNode {
  const { list } = useLoaderData<typeof loader>();
  return (
    <Page
      title="Quotes"
      description="Open one to read, download or answer it. A quote is not a bill."
    >
      <PagedTable
        caption="Quotes"
        columns={COLUMNS}
        list={list}
        empty={<EmptyState icon={FileSignature} title="No quotes yet" />}
      />
    </Page>
  );
}
