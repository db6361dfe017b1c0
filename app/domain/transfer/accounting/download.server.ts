import { Zip, ZipDeflate } from "fflate";
import { type CsvCell, csvForImport } from "~/platform/csv.server";
import { transact } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { recordAudit } from "../../audit/record.server";
import { found } from "../../basics/errors";
import { describeDays, type ReportPeriod } from "../../reports/month-end/period.server";
import { ACCOUNTING_FILES } from "./catalog";
import { entriesOf } from "./entries.server";
import { type Layout, layoutOf } from "./layouts";
import { accountingNames } from "./names.server";

interface Part {
  csv: string;
  isLast: boolean;
}

/** Files of the size that the product takes, at least one. No document is split between two. */
async function* partsOf(layout: Layout, period: ReportPeriod): AsyncGenerator<Part, void> {
  const header = Object.keys(layout.columns);
  const cells = Object.values(layout.columns);
  let rows: CsvCell[][] = [];
  let entries = 0;
  for await (const entry of entriesOf(period)) {
    const more = layout.rowsOf(entry);
    if (more.length === 0) continue;
    if (entries === layout.maxEntries || rows.length + more.length > layout.maxRows) {
      yield { csv: csvForImport(header, rows), isLast: false };
      [rows, entries] = [[], 0];
    }
    rows.push(...more.map((row) => cells.map((cell) => cell(entry, row))));
    entries += 1;
  }
  yield { csv: csvForImport(header, rows), isLast: true };
}

async function* zipped(
  name: string,
  first: Part,
  rest: AsyncIterable<Part>,
): AsyncGenerator<Uint8Array> {
  const written: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    written.push(chunk);
  });
  let count = 0;
  function add({ csv, isLast }: Part): Buffer {
    count += 1;
    const file = new ZipDeflate(`${name}-part-${count}.csv`);
    zip.add(file);
    file.push(Buffer.from(csv), true);
    if (isLast) zip.end();
    return Buffer.concat(written.splice(0));
  }
  yield add(first);
  for await (const part of rest) yield add(part);
}

export type AccountingDownload = { fileName: string } & (
  | { csv: string }
  | { zip: AsyncGenerator<Uint8Array> }
);

/** Records who took the data. A period too long for one import comes as a ZIP, read on demand. */
export async function startAccountingExport(request: {
  actor: Principal;
  name: string;
  period: ReportPeriod;
}): Promise<AccountingDownload> {
  const { actor, period } = request;
  authorize(actor, "reports.read");
  const { name, label } = found(
    ACCOUNTING_FILES.find((file) => file.name === request.name),
    "export",
  );
  const summary = `Exported the ${label} file for ${describeDays(period)}`;
  await transact((tx) => recordAudit(tx, { actor, action: "data.exported", summary }));

  const parts = partsOf(layoutOf(name, await accountingNames(actor)), period);
  const first = (await parts.next()).value as Part;
  const stem = `${name}-${period.from}-to-${period.to}`;
  return first.isLast
    ? { fileName: `${stem}.csv`, csv: first.csv }
    : { fileName: `${stem}.zip`, zip: zipped(stem, first, parts) };
}
