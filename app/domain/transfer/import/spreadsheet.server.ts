import { runIsolated } from "~/platform/isolation.server";
import { currencyName } from "../../basics/currency";
import { splitAmount } from "../../basics/typed-amount";
import { decodeFile, startsWith } from "./decode";
import { type Csv, findDelimiter, type HeadingTest, withoutEmptyEnd } from "./records.server";
import { unreadable } from "./refusals";
import type { ConvertedWorkbook, convertWorkbook } from "./workbook/convert.server";

/** A CSV file, or a workbook with each of its sheets turned into one. */
export interface Spreadsheet {
  sheets: (Csv & { name: string })[];
  isWorkbook: boolean;
  /** What was assumed, for the preview to say. */
  remarks: string[];
}

const WORKBOOK_LIMITS = { timeoutMs: 30_000, heapMb: 48 };

export function asSpreadsheet({ sheets, currencySigns }: ConvertedWorkbook): Spreadsheet {
  const foreign = currencySigns.find((sign) => splitAmount(`${sign}1`)?.isForeign);
  const remark = `The workbook uses ${foreign}, but a Value is read as ${currencyName()}.`;
  return { sheets, isWorkbook: true, remarks: foreign ? [remark] : [] };
}

async function openWorkbook(bytes: Buffer): Promise<Spreadsheet> {
  const task = "domain/transfer/import/workbook/convert";
  const outcome = await runIsolated<typeof convertWorkbook>(task, bytes, WORKBOOK_LIMITS);
  if ("value" in outcome) return asSpreadsheet(outcome.value);
  if ("refusal" in outcome) throw unreadable(outcome.refusal);
  throw unreadable(
    `The workbook takes too much ${outcome.exceeded} to read. Save the sheet that you need as CSV`,
  );
}

async function openCsv(file: Buffer, isHeading: HeadingTest): Promise<Spreadsheet> {
  const { text, encoding } = decodeFile(file);
  const bytes = withoutEmptyEnd(Buffer.from(text));
  return {
    sheets: [{ name: "", bytes, delimiter: await findDelimiter(bytes, isHeading) }],
    isWorkbook: false,
    remarks: encoding === "Windows-1252" ? [`Read as ${encoding}: check the accented names.`] : [],
  };
}

/** Office keeps both its old workbooks and its encrypted ones in this container. */
function compoundFileRefusal(bytes: Buffer): string {
  return bytes.includes("EncryptedPackage", 0, "utf16le")
    ? "That workbook has a password. Save a copy without one, and choose that"
    : "That is an old Office file, such as .xls. Save it as .xlsx or CSV, and choose that";
}

/** Goes by the file's content, since its name is often wrong. */
export async function openSpreadsheet(bytes: Buffer, isHeading: HeadingTest): Promise<Spreadsheet> {
  if (startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0)) throw unreadable(compoundFileRefusal(bytes));
  return startsWith(bytes, 0x50, 0x4b, 0x03, 0x04)
    ? openWorkbook(bytes)
    : openCsv(bytes, isHeading);
}
