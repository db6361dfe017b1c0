import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatDate, formatHours, formatMoney } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import type { ShownUnbilled, UnbilledClient } from "~/domain/reports/work/unbilled-list.server";
import { unbilledPath } from "~/web/shared/time-paths";
import { StatGrid, StatTile } from "../kit/stat-tile";
import { type Column, PagedTable } from "../kit/table";
import { NothingUnbilled } from "./unbilled";

export function UnbilledTiles({
  unbilled: { minutes, worthCents, since },
}: {
  unbilled: ShownUnbilled;
}): ReactNode {
  return (
    <StatGrid columns={3}>
      <StatTile label="Unbilled Time" value={formatHours(minutes)} />
      {worthCents !== null && (
        <StatTile label="Value" value={formatMoney(worthCents)} note="At the rates of its days" />
      )}
      {since && <StatTile label="Oldest Work" value={formatDate(since)} />}
    </StatGrid>
  );
}

const COLUMNS: Column<UnbilledClient>[] = [
  {
    header: "Client",
    cell: ({ id, name }) => (
      <Link to={unbilledPath(id)} className="link">
        {name}
      </Link>
    ),
  },
  { header: "Since", cell: ({ since }) => since && formatDate(since) },
  { header: "Unbilled", kind: "number", cell: ({ minutes }) => formatHours(minutes) },
];

const WORTH: Column<UnbilledClient> = {
  header: "Value",
  kind: "number",
  cell: ({ worthCents }) => formatMoney(worthCents ?? 0),
};

export function UnbilledClients({
  list,
  showsWorth,
}: {
  list: Paged<UnbilledClient>;
  showsWorth: boolean;
}): ReactNode {
  const columns = showsWorth ? [...COLUMNS, WORTH] : COLUMNS;
  return (
    <PagedTable
      caption="Unbilled work by client"
      columns={columns}
      list={list}
      empty={<NothingUnbilled />}
    />
  );
}
