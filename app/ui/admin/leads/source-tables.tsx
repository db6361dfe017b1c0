import type { ReactNode } from "react";
import type { SourceCount, SourceCounts } from "~/domain/leads/source-counts.server";
import { Section } from "../../kit/section";
import { type Column, PagedTable } from "../../kit/table";

function columns(header: string, none: string): Column<SourceCount>[] {
  return [
    { header, cell: ({ source }) => source ?? <span className="text-muted">{none}</span> },
    { header: "Leads", kind: "number", cell: ({ leads }) => leads },
    { header: "Won", kind: "number", cell: ({ won }) => won },
    {
      header: "Share won",
      kind: "number",
      cell: ({ leads, won }) => `${Math.round((won / leads) * 100)}%`,
    },
  ];
}

/** Each table shows once a lead has such a source. */
export function SourceTables({ byPage, byCampaign }: SourceCounts): ReactNode {
  const tables = [
    {
      title: "Leads by Page",
      list: byPage,
      pageName: "pages",
      columns: columns("Page", "Not known"),
    },
    {
      title: "Leads by Campaign",
      list: byCampaign,
      pageName: "campaigns",
      columns: columns("Campaign", "No campaign"),
    },
  ];
  return tables
    .filter(({ list }) => list.total > 1 || list.rows[0]?.source)
    .map(({ title, ...table }) => (
      <Section key={title} title={title}>
        <PagedTable caption={title} {...table} />
      </Section>
    ));
}
