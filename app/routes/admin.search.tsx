import { json } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { type HitGroup, searchPanel } from "~/domain/clients/search-panel.server";
import { Card } from "~/ui/kit/card";
import { EmptyState } from "~/ui/kit/empty-state";
import { Page } from "~/ui/kit/page";
import { TwoLines } from "~/ui/kit/table";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { searchParam, withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Search");

export const loader = guard("staff:clients.read", async ({ actor, url }) => {
  const search = searchParam(url);
  return json({ search, groups: await searchPanel(actor, search) });
});

function Hits({
  group: { kind, hits, hasMore, listPath },
  search,
}: {
  group: HitGroup;
  search: string;
}): ReactNode {
  const all = hasMore && listPath && (
    <Link to={withQuery(listPath, { q: search })} className="link text-sm leading-7">
      All matching {kind.toLowerCase()}
    </Link>
  );
  return (
    <Card title={kind} actions={all}>
      <ul className="divide-y text-sm wrap-anywhere">
        {hits.map(({ id, title, note, path }) => (
          <li key={id} className="py-2.5 first:pt-0 last:pb-0">
            <TwoLines
              main={
                <Link to={path} className="link">
                  {title}
                </Link>
              }
              note={note}
            />
          </li>
        ))}
      </ul>
      {hasMore && !listPath && (
        <p className="mt-3 text-sm text-muted">More match. Add a word to narrow them down.</p>
      )}
    </Card>
  );
}

export default function SearchResults(): ReactNode {
  const { search, groups } = useLoaderData<typeof loader>();
  const found = groups.filter(({ hits }) => hits.length > 0);
  return (
    <Page title="Search" description={search && `Results for “${search}”`}>
      {found.length === 0 && (
        <EmptyState icon={SearchX} title={search ? "Nothing matches" : "Type in the box above"}>
          It looks in{" "}
          {new Intl.ListFormat("en-US").format(groups.map(({ kind }) => kind.toLowerCase()))}.
        </EmptyState>
      )}
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        {found.map((group) => (
          <Hits key={group.kind} group={group} search={search} />
        ))}
      </div>
    </Page>
  );
}
