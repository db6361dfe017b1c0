import type { ReactNode } from "react";
import { formatHours, formatInstant, formatMoney } from "~/domain/basics/format";
import type { OpeningBalance } from "~/domain/transfer/import/balance.server";
import type { BalanceOutcome } from "~/domain/transfer/import/plan.server";
import type { Preview, PreviewRow } from "~/domain/transfer/import/preview.server";
import { useServiceName } from "../hooks/use-services";
import { Badge } from "../kit/badge";
import { type Column, PagedTable, TwoLines } from "../kit/table";

function Sentences({ lines, className }: { lines: string[]; className: string }): ReactNode {
  return lines.map((line) => (
    <p key={line} className={className}>
      {line}.
    </p>
  ));
}

const OUTCOMES: Record<BalanceOutcome, string> = {
  added: "Added to account",
  imported: "Already imported",
  held: "Already on this site",
  expired: "Expired",
};

function Outcome({ isNewClient, isLeftOut, place, outcome }: PreviewRow): ReactNode {
  if (isLeftOut) return <Badge>Left out</Badge>;
  if (isNewClient) return <Badge tone="green">{place ? "New person" : "New client"}</Badge>;
  if (!outcome) return <Badge>Has an account</Badge>;
  return <Badge tone={outcome === "added" ? "blue" : undefined}>{OUTCOMES[outcome]}</Badge>;
}

function Service({ service, expiresOn }: OpeningBalance): ReactNode {
  const serviceName = useServiceName();
  return (
    <>
      <div>{serviceName(service)}</div>
      {expiresOn && (
        <div className="text-muted">Until {formatInstant(new Date(expiresOn), "UTC", "date")}</div>
      )}
    </>
  );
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
    cell: ({ name, email, company, phone, place, notes }) => (
      <>
        <TwoLines main={name} note={email} />
        <div className="text-muted">{[place ?? company, phone].filter(Boolean).join(" · ")}</div>
        <Sentences lines={notes} className="mt-1 max-w-md text-caution" />
      </>
    ),
  },
  { header: "Row", kind: "number", cell: ({ id }) => id },
  {
    header: "Service",
    cell: ({ balance }) => (balance ? <Service {...balance} /> : "No hours"),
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
