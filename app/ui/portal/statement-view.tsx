import clsx from "clsx";
import { CalendarSearch } from "lucide-react";
import type { ReactNode } from "react";
import { formatHours } from "~/domain/basics/format";
import {
  type AccountSummary,
  describeWork,
  formatChange,
  type StatementLine,
  SUMMARY_FIGURES,
} from "~/domain/statements/statement";
import type { Statement } from "~/domain/statements/summary.server";
import { withQuery } from "~/web/shared/urls";
import { DownloadLink } from "../kit/download-link";
import { EmptyState } from "../kit/empty-state";
import { ServiceName } from "../kit/service-name";
import { type Column, PagedTable, Table } from "../kit/table";
import { Time } from "../kit/time";

const SUMMARY_COLUMNS: Column<AccountSummary>[] = [
  {
    header: "Service",
    cell: (account) => (
      <b className="font-semibold">
        <ServiceName {...account} />
      </b>
    ),
  },
  ...SUMMARY_FIGURES.map(([header, figure]): Column<AccountSummary> => ({
    header,
    kind: "number",
    cell: (account) => formatHours(account[figure]),
  })),
];

function whatHappened(line: StatementLine): ReactNode {
  const { detail, person, workNote } = line;
  const work = describeWork(line);
  return (
    <div className="max-w-md">
      <p className="font-semibold">{detail}</p>
      {work && <p className="text-muted">{work}</p>}
      {person && <p className="text-muted">For {person}</p>}
      {workNote && <p className="whitespace-pre-line text-muted">{workNote}</p>}
    </div>
  );
}

function change({ minutes }: StatementLine): ReactNode {
  return <span className={clsx(minutes > 0 && "text-success")}>{formatChange(minutes)}</span>;
}

const LINE_COLUMNS: Column<StatementLine>[] = [
  { header: "What happened", cell: whatHappened },
  { header: "Date", cell: ({ at }) => <Time at={at} as="date" /> },
  { header: "Service", cell: (line) => <ServiceName {...line} /> },
  { header: "Time", kind: "number", cell: change },
  {
    header: "Balance",
    kind: "number",
    cell: ({ balance }) => <b className="font-semibold">{formatHours(balance)}</b>,
  },
];

export function StatementView({
  path,
  statement,
}: {
  path: string;
  statement: Statement;
}): ReactNode {
  const { label, filter, accounts, lines } = statement;
  const fileLink = (extension: string): string =>
    withQuery(`${path}/statement.${extension}`, { ...filter });
  return (
    <section className="grid grid-cols-1 gap-4">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div>
          <h2 className="text-xl">{label}</h2>
          <p className="text-sm text-muted">
            A balance is all unused time for a service, including time reserved for sessions.
          </p>
        </div>
        <div className="flex gap-2">
          <DownloadLink href={fileLink("csv")}>Download CSV</DownloadLink>
          <DownloadLink href={fileLink("pdf")}>Download PDF</DownloadLink>
        </div>
      </div>
      <Table caption="Summary of the period" columns={SUMMARY_COLUMNS} rows={accounts} />
      <PagedTable
        caption="Statement"
        columns={LINE_COLUMNS}
        list={lines}
        empty={
          <EmptyState icon={CalendarSearch} title="No activity in this period">
            Choose other dates or another service.
          </EmptyState>
        }
      />
    </section>
  );
}
