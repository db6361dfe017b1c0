import type { ReactNode } from "react";
import { serviceName } from "~/domain/catalog/services";
import { formatHours, formatMoney } from "~/domain/format";
import type { Preview, PreviewRow } from "~/domain/transfer/import/preview.server";
import { Badge } from "../kit/badge";
import { type Column, PagedTable, TwoLines } from "../kit/table";

function Sentences({ lines, className }: { lines: string[]; className: string }): ReactNode {
  return lines.map((line) => (
    <p key={line} className={className}>
      {line}.
    </p>
  ));
}

function Outcome({ isNewClient, addsBalance, balance }: PreviewRow): ReactNode {
  if (isNewClient) return <Badge tone="green">New client</Badge>;
  if (addsBalance) return <Badge tone="blue">Added to account</Badge>;
  return <Badge>{balance ? "Already imported" : "Has an account"}</Badge>;
}

const PROBLEM_COLUMNS: Column<PreviewRow>[] = [
  { header: "Row", cell: ({ id, email }) => <TwoLines main={`Row ${id}`} note={email} /> },
  {
    header: "Problem",
    cell: ({ problems }) => <Sentences lines={problems} className="py-0.5 text-left text-danger" />,
  },
];

const ROW_COLUMNS: Column<PreviewRow>[] = [
  {
    header: "Client",
    cell: ({ name, email, notes }) => (
      <>
        <TwoLines main={name} note={email} />
        <Sentences lines={notes} className="mt-1 max-w-md text-caution" />
      </>
    ),
  },
  { header: "Row", kind: "number", cell: ({ id }) => id },
  {
    header: "Service",
    cell: ({ balance }) => (balance ? serviceName(balance.service) : "No hours"),
  },
  {
    header: "Hours",
    kind: "number",
    cell: ({ balance }) => balance && formatHours(balance.minutes),
  },
  {
    header: "Value",
    kind: "number",
    cell: ({ balance }) => balance && formatMoney(balance.priceCents),
  },
  { header: "Result", cell: (row) => <Outcome {...row} /> },
];

export function PreviewTable({ preview }: { preview: Preview }): ReactNode {
  return preview.faultyCount > 0 ? (
    <PagedTable caption="Rows with problems" columns={PROBLEM_COLUMNS} list={preview.list} />
  ) : (
    <PagedTable caption="Rows to import" columns={ROW_COLUMNS} list={preview.list} />
  );
}
