import { json } from "@remix-run/node";
import { Link, Outlet, useLoaderData } from "@remix-run/react";
import { Building2, Plus, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { formatHours, formatMoney } from "~/domain/basics/format";
import { listClients, type ListedClient } from "~/domain/clients/list.server";
import { useStaffCan } from "~/ui/hooks/use-can";
import { DialogLink } from "~/ui/kit/dialog";
import { EmptyState } from "~/ui/kit/empty-state";
import { Filters } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { type Column, PagedTable, TwoLines } from "~/ui/kit/table";
import { Time } from "~/ui/kit/time";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam, searchParam } from "~/web/shared/urls";

export const meta = privateMeta("Clients");

export const loader = guard("staff:clients.read", async ({ actor, url }) => {
  const search = searchParam(url);
  return json({ search, list: await listClients(actor, { search, page: pageParam(url) }) });
});

const COLUMNS: Column<ListedClient>[] = [
  {
    header: "Client",
    cell: (client) => (
      <TwoLines
        main={
          <Link to={clientPath(client.id)} className="link">
            {client.name}
          </Link>
        }
        note={
          client.peopleCount > 1
            ? `${client.email} and ${client.peopleCount - 1} more`
            : client.email
        }
      />
    ),
  },
  { header: "Balance", kind: "number", cell: ({ leftMinutes }) => formatHours(leftMinutes) },
  {
    header: "Owes",
    kind: "number",
    cell: ({ owedCents }) =>
      owedCents ? (
        <b className="font-semibold">{formatMoney(owedCents)}</b>
      ) : (
        <span className="text-muted">Nothing</span>
      ),
  },
  {
    header: "Last activity",
    kind: "number",
    cell: ({ lastActiveAt }) => <Time at={lastActiveAt} as="date" />,
  },
];

export default function Clients(): ReactNode {
  const { search, list } = useLoaderData<typeof loader>();
  const can = useStaffCan();
  const seesMoney = list.rows.some(({ owedCents }) => owedCents !== null);
  return (
    <Page
      title="Clients"
      description="The newest first. A balance is all unused time, booked or not."
      actions={
        can("clients.manage") && (
          <DialogLink to="new" variant="primary" size="md">
            <Plus /> Add Client
          </DialogLink>
        )
      }
    >
      <Filters search="Search by name, company or email" />
      <PagedTable
        caption="Clients"
        columns={COLUMNS.filter(({ header }) => seesMoney || header !== "Owes")}
        list={list}
        empty={
          search ? (
            <EmptyState icon={SearchX} title="No client matches" />
          ) : (
            <EmptyState icon={Building2} title="No clients yet">
              They appear here once they sign up, or are added or imported.
            </EmptyState>
          )
        }
      />
      <Outlet />
    </Page>
  );
}
