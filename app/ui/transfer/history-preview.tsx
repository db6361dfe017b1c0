import type { ReactNode } from "react";
import { formatCount, formatDate, formatHours } from "~/domain/basics/format";
import type { HistoryPreview, PreviewEntry } from "~/domain/transfer/history/preview.server";
import { Button, ButtonLink } from "../kit/button";
import { Card } from "../kit/card";
import { Checkbox } from "../kit/field";
import { Form, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { ServiceName } from "../kit/service-name";
import { StatGrid, StatTile } from "../kit/stat-tile";
import { type Column, PagedTable, TwoLines } from "../kit/table";
import { Remarks } from "./preview";

const ENTRY_COLUMNS: Column<PreviewEntry>[] = [
  {
    header: "Date",
    cell: ({ id, date }) => <TwoLines main={formatDate(date)} note={`Row ${id}`} />,
  },
  { header: "Client", cell: ({ client, project }) => <TwoLines main={client} note={project} /> },
  { header: "Staff", cell: ({ staff }) => staff ?? "Nobody" },
  { header: "Service", cell: ({ service }) => <ServiceName service={service} /> },
  { header: "Note", cell: ({ note }) => note },
  { header: "Length", kind: "number", cell: ({ minutes }) => formatHours(minutes) },
];

const PROBLEM_COLUMNS: Column<{ id: number; problem: string }>[] = [
  { header: "Row", cell: ({ id }) => <b className="font-semibold">Row {id}</b> },
  { header: "Problem", cell: ({ problem }) => <span className="wrap-anywhere">{problem}</span> },
];

function ChangeMatches(): ReactNode {
  return (
    <ButtonLink to="?step=match" variant="secondary">
      Change Matches
    </ButtonLink>
  );
}

function Confirmation({ added, problems, unmatched }: HistoryPreview): ReactNode {
  if (added.total === 0) {
    const isAllHere = problems.total + unmatched === 0;
    return (
      <Notice
        tone={isAllHere ? "green" : "orange"}
        title="Nothing new to import"
        action={!isAllHere && <ChangeMatches />}
      >
        {isAllHere ? "Every row is already here." : "Every row that is not here yet is left out."}
      </Notice>
    );
  }
  return (
    <Card>
      <Form intent="import">
        <p className="max-w-prose text-sm text-muted">
          Imported work changes no balance, is never billed and sends no email. Clients see its
          projects, but not its entries or notes. An import cannot be undone, so check the dates and
          matches below.
        </p>
        {problems.total > 0 && (
          <Checkbox
            name="skipsProblems"
            label={`Leave out the ${formatCount(problems.total, "row")} with a problem`}
            hint="A corrected file can add them later. What is already here is not added twice."
          />
        )}
        <FormActions>
          <Button busyLabel="Importing...">Import {formatCount(added.total, "Row")}</Button>
          <ChangeMatches />
        </FormActions>
      </Form>
    </Card>
  );
}

/** The second step: what importing would do. */
export function HistoryOutcome({ preview }: { preview: HistoryPreview }): ReactNode {
  const { added, problems, minutes, period, alreadyHere, unmatched } = preview;
  return (
    <>
      <StatGrid>
        <StatTile
          label="New Rows"
          value={added.total.toLocaleString("en-US")}
          note={period?.map((date) => formatDate(date)).join(" to ")}
        />
        <StatTile label="Time to Add" value={formatHours(minutes)} />
        <StatTile label="Already Here" value={alreadyHere.toLocaleString("en-US")} />
        <StatTile label="Not Matched" value={unmatched.toLocaleString("en-US")} />
      </StatGrid>
      <Remarks remarks={preview.remarks} />
      {problems.total > 0 && (
        <>
          <Notice tone="red" title={`Problems in ${formatCount(problems.total, "row")}`}>
            These cannot be imported as they are.
          </Notice>
          <PagedTable
            caption="Rows with a problem"
            columns={PROBLEM_COLUMNS}
            list={problems}
            pageName="problems"
          />
        </>
      )}
      <Confirmation {...preview} />
      <PagedTable caption="Rows to import" columns={ENTRY_COLUMNS} list={added} />
    </>
  );
}
