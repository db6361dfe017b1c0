import { Link } from "@remix-run/react";
import clsx from "clsx";
import { CalendarRange, Copy, Plus, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import { MINUTES_IN_DAY } from "~/domain/basics/days";
import { formatDate, formatHours } from "~/domain/basics/format";
import { sum } from "~/domain/basics/numbers";
import type { Timesheet } from "~/domain/reports/work/timesheet.server";
import type { GridCell, GridRow } from "~/domain/reports/work/week.server";
import { cellName, cellTexts, rowName } from "~/domain/work/grid";
import { formatLength, parseLength } from "~/domain/work/length";
import { TIME_PATH } from "~/web/shared/time-paths";
import { withQuery } from "~/web/shared/urls";
import { useServiceName } from "../hooks/use-services";
import { type TypedValues, useTypedValues } from "../hooks/use-typed-values";
import { Button } from "../kit/button";
import { EditForm } from "../kit/edit-form";
import { EmptyState } from "../kit/empty-state";
import { FormActions } from "../kit/form";
import { useFormState } from "../kit/form-state";
import type { SheetProps } from "./sheet-toolbar";
import { WeekRow, WeekTable } from "./week-table";
import { TestWorkNotice } from "./work-dialog";

/** Up and down stay in the day. Tab moves along the row, and Enter saves. */
function moveInColumn(event: KeyboardEvent<HTMLInputElement>): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const { form, dataset } = event.currentTarget;
  if (!step || !form) return;
  event.preventDefault();
  const column = [...form.querySelectorAll<HTMLInputElement>(`input[data-day="${dataset.day}"]`)];
  const next = column[column.indexOf(event.currentTarget) + step];
  next?.focus();
  next?.select();
}

/** What a cell will hold once it is saved. */
function minutesIn(row: GridRow, cell: GridCell, typed: TypedValues | null): number {
  const text = typed?.[cellName(row, cell.date)]?.trim();
  if (text === undefined) return cell.minutes;
  const length = text ? parseLength(text, "", MINUTES_IN_DAY) : 0;
  return typeof length === "number" ? length : cell.minutes;
}

function Cell({
  row,
  cell,
  label,
  staff,
}: {
  row: GridRow;
  cell: GridCell;
  label: string;
  staff: string | null;
}): ReactNode {
  const { idPrefix, fieldErrors, values, defaults } = useFormState();
  const { date, minutes, entries, isEditable } = cell;
  const name = cellName(row, date);
  // A refused cell keeps its field, and so its text, even if it can no longer change.
  if (!isEditable && !fieldErrors[name]) {
    const why = entries > 1 ? `${entries} entries` : "Cannot be changed here";
    return (
      minutes > 0 && (
        <Link to={withQuery(TIME_PATH, { date, staff })} title={why} className="link block py-2">
          {formatLength(minutes)}
        </Link>
      )
    );
  }
  return (
    <input
      id={idPrefix + name}
      name={name}
      aria-label={`${label}, ${formatDate(date)}`}
      aria-invalid={fieldErrors[name] ? true : undefined}
      defaultValue={values?.[name] ?? defaults?.[name] ?? (minutes ? formatLength(minutes) : "")}
      data-day={date}
      autoCapitalize="none"
      autoComplete="off"
      spellCheck={false}
      onKeyDown={moveInColumn}
      className="control scroll-my-24 px-0! text-center"
    />
  );
}

function Row({
  row,
  typed,
  sheet,
}: {
  row: GridRow;
  typed: TypedValues | null;
  sheet: Timesheet;
}): ReactNode {
  const subject = [row.project, useServiceName()(row.service)].filter(Boolean).join(" · ");
  const label = `${row.clientName}, ${subject}`;
  const savedMinutes = sum(row.cells.map(({ minutes }) => minutes));
  const minutes = sum(row.cells.map((cell) => minutesIn(row, cell, typed)));
  const beyond = minutes - savedMinutes - row.availableMinutes;

  const name = (
    <div className="flex items-center gap-1">
      <div className="min-w-0 flex-1 text-sm wrap-anywhere">
        <p className="font-semibold">{row.clientName}</p>
        <p className="text-muted">{subject}</p>
        <p className={clsx("text-xs", beyond > 0 ? "font-semibold text-warning" : "text-muted")}>
          {formatHours(row.availableMinutes)} available
          {beyond > 0 && `, so about ${formatHours(beyond)} would be unbilled`}
        </p>
      </div>
      {savedMinutes === 0 && sheet.canAdd && (
        <Button
          name="after"
          value={rowName(row)}
          size="sm"
          variant="ghost"
          disabled={minutes > 0}
          aria-label={`Remove the row ${label}`}
          className="px-2.5!"
        >
          <X />
        </Button>
      )}
    </div>
  );
  const days = row.cells.map((cell) => (
    <Cell key={cell.date} {...{ row, cell, label }} staff={sheet.staffId} />
  ));
  return <WeekRow name={name} days={days} minutes={minutes} />;
}

type GridProps = SheetProps & { rows: GridRow[] };

function Rows({ sheet, today, rows }: GridProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const typed = useTypedValues(element);
  const days = sheet.days.map(({ date }) => ({
    date,
    minutes: sum(
      rows.flatMap((row) =>
        row.cells.filter((cell) => cell.date === date).map((cell) => minutesIn(row, cell, typed)),
      ),
    ),
  }));

  if (rows.length === 0) {
    return (
      <EmptyState icon={CalendarRange} title="No work in this week">
        {sheet.canAdd && "Add a row for a client, or copy last week's, and then fill in the days."}
      </EmptyState>
    );
  }
  return (
    <div ref={element}>
      <WeekTable label="The week's work" heading="Client and service" today={today} days={days}>
        {rows.map((row) => (
          <Row key={rowName(row)} row={row} typed={typed} sheet={sheet} />
        ))}
      </WeekTable>
    </div>
  );
}

export function TimeGrid(grid: GridProps): ReactNode {
  if (!grid.sheet.canAdd) return <Rows {...grid} />;
  const hasRows = grid.rows.length > 0;
  return (
    <EditForm
      intent="week"
      action={withQuery(TIME_PATH, {
        view: "week",
        date: grid.sheet.date,
        staff: grid.sheet.staffId,
      })}
      saved={cellTexts(grid.rows)}
      failureText="The week was not saved"
      keepScroll
      className="grid grid-cols-1 gap-4"
    >
      {/* Enter presses a form's first button, which must not be one that removes a row. */}
      <button hidden />
      {grid.sheet.isTest && <TestWorkNotice />}
      <Rows {...grid} />{" "}
      <FormActions>
        {hasRows && <Button busyLabel="Saving...">Save Week</Button>}
        <Button name="after" value="add" variant={hasRows ? "secondary" : "primary"}>
          <Plus /> Add Row
        </Button>
        <Button name="after" value="copy" variant="secondary">
          <Copy /> Copy Last Week&apos;s Rows
        </Button>
      </FormActions>
      {hasRows && (
        <p className="text-sm text-muted">
          Write 1:30, 1.5 or 90m. Enter saves, and emptying a cell deletes its entry and note. A
          linked time holds several entries, or is locked.
        </p>
      )}
    </EditForm>
  );
}
