import { setImmediate as nextTurn } from "node:timers/promises";
import type { Paragraph, Sheet, SheetColumn } from "~/platform/pdf/sheet.server";
import { batchesOf } from "../basics/batches";
import { formatHours, formatMoney } from "../basics/format";
import { sum } from "../basics/numbers";
import { quantityOf, wordsOf } from "./amounts";
import type { DocumentLine, Printable, TimesheetRow } from "./document";

interface Column<Row> extends SheetColumn {
  header: string;
  cell: (row: Row) => Paragraph[];
}

/** Drawing never waits for anything, so other requests get a turn after this many rows. */
const ROWS_PER_TURN = 10;
/** In points. */
const WIDEST_FIGURE = 92;

async function drawTable<Row>(sheet: Sheet, columns: Column<Row>[], rows: Row[]): Promise<void> {
  const addRow = sheet.table(columns);
  for (const batch of batchesOf(rows, ROWS_PER_TURN)) {
    for (const row of batch) addRow(columns.map(({ cell }) => cell(row)));
    await nextTurn();
  }
  sheet.endTable();
}

/** The shop prices a purchase as a whole, and a tax invoice must still give a quantity and a price. */
function itemised(line: DocumentLine): DocumentLine {
  if (line.quantity !== undefined) return line;
  const detail = `${line.detail} (${formatHours(line.minutes)})`;
  return { ...line, detail, minutes: 0, quantity: 1000, unitPriceCents: line.amountCents };
}

function described(line: DocumentLine): Paragraph[] {
  const { heading, text } = wordsOf(line);
  return [
    ["strong", heading],
    ["body", text],
    ["quiet", line.detail],
  ];
}

export function drawLines(
  sheet: Sheet,
  { kind, taxes, currency, ...content }: Printable,
): Promise<void> {
  const isTaxInvoice = taxes !== null && (kind === "invoice" || kind === "receipt");
  const lines = isTaxInvoice ? content.lines.map(itemised) : content.lines;
  const columns: Column<DocumentLine>[] = [{ header: "Description", share: 1, cell: described }];

  /** A column of figures is as wide as they need, and the description has the rest. */
  function addFigures(header: string, cell: Column<DocumentLine>["cell"]): void {
    const widest = sheet.widthOf([["small", header], ...lines.flatMap(cell)]);
    columns.push({
      header,
      cell,
      align: "right",
      share: 0,
      points: Math.min(widest + 8, WIDEST_FIGURE),
    });
  }

  if (lines.some(({ quantity }) => quantity !== undefined)) {
    addFigures("Quantity", (line) => [["body", quantityOf(line)]]);
    addFigures("Unit price", ({ unitPriceCents: cents, minutes }) =>
      cents === undefined
        ? []
        : [
            ["body", formatMoney(cents, currency)],
            ["small", minutes > 0 ? "an hour" : null],
          ],
    );
  } else if (lines.some(({ minutes }) => minutes > 0)) {
    addFigures("Time", ({ minutes }) => [["body", minutes > 0 ? formatHours(minutes) : null]]);
  }
  const hasTaxes = Boolean(taxes?.parts.length);
  if (hasTaxes)
    addFigures("Tax", ({ tax = "None" }) => tax.split(" + ").map((part) => ["quiet", part]));
  addFigures(hasTaxes ? "Net" : "Amount", ({ amountCents }) => [
    ["body", formatMoney(amountCents, currency)],
  ]);
  return drawTable(sheet, columns, lines);
}

export async function drawTimesheet(
  sheet: Sheet,
  rows: TimesheetRow[],
  day: (date: string) => string,
): Promise<void> {
  sheet.addPage();
  sheet.text(["heading", "Timesheet"]);
  sheet.gap(8);
  const columns: Column<TimesheetRow>[] = [
    { header: "Date", share: 66, cell: ({ date }) => [["body", day(date)]] },
    { header: "Who", share: 80, cell: ({ staff }) => [["body", staff]] },
    {
      header: rows.some(({ project }) => project) ? "Project or service" : "Service",
      share: 96,
      cell: ({ project, service }) => [
        ["body", project ?? service],
        ["quiet", project && service],
      ],
    },
    { header: "Note", share: 164, cell: ({ note }) => [["body", note]] },
    {
      header: "Time",
      share: 50,
      align: "right",
      cell: ({ minutes }) => [["body", formatHours(minutes)]],
    },
  ];
  await drawTable(sheet, columns, rows);
  const total = formatHours(sum(rows.map(({ minutes }) => minutes)));
  sheet.row(
    [{ share: 1 }, { share: 1, align: "right" }],
    [[["strong", "Total time"]], [["strong", total]]],
  );
}
