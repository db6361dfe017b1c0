import { stringify } from "csv-stringify/sync";
import { Zip, ZipDeflate } from "fflate";
import readXlsxFile, { type Sheet } from "read-excel-file/node";
import { DomainError } from "../../../basics/errors";
import { formatBytes } from "../../../basics/format";
import { MAX_FILE_BYTES } from "../../../submissions/uploads";
import { MAX_SHEETS, unreadable } from "../refusals";
import type { Spreadsheet } from "../spreadsheet.server";
import { cellText } from "./cells";
import { preparePart } from "./prepare";
import { workbookParts } from "./unpack.server";

const MAX_SHEET_NAME_LENGTH = 60;
const EMPTY_LINE = Buffer.from("\n");
const SLICE_BYTES = 64 * 1024;
/** In "[$€-407]", the dollar sign only opens the bracket. */
const CURRENCY_SIGN = /(?<!\[)\p{Sc}/gu;

interface Workbook {
  archive: Buffer;
  countsFrom1904: boolean;
  currencySigns: string[];
}

/** The site's currency is not known in an isolated process, so the caller judges the signs. */
export type ConvertedWorkbook = Pick<Spreadsheet, "sheets"> & Pick<Workbook, "currencySigns">;

function currencySignsIn(styles: string): string[] {
  const formats = styles.match(/formatCode="[^"]*/g) ?? [];
  return [...new Set(formats.flatMap((format) => format.match(CURRENCY_SIGN) ?? []))];
}

function addPart(zip: Zip, name: string, content: Buffer): void {
  const entry = new ZipDeflate(name, { level: 1 });
  zip.add(entry);
  for (let start = 0; start < content.length; start += SLICE_BYTES) {
    entry.push(content.subarray(start, start + SLICE_BYTES));
  }
  entry.push(new Uint8Array(), true);
}

/** The library unpacks whatever it is given, so it gets an archive of checked parts only. */
async function repack(bytes: Buffer): Promise<Workbook> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  let countsFrom1904 = false;
  let currencySigns: string[] = [];
  for await (const [name, original] of workbookParts(bytes)) {
    const xml = preparePart(name, original);
    if (name === "xl/workbook.xml") countsFrom1904 = xml.includes('date1904="1"');
    if (name === "xl/styles.xml") currencySigns = currencySignsIn(xml);
    addPart(zip, name, Buffer.from(xml));
  }
  zip.end();
  return { archive: Buffer.concat(chunks), countsFrom1904, currencySigns };
}

/** Counts as it goes, since any number of cells can share one long text. */
function asCsv(sheets: Sheet[], countsFrom1904: boolean): Spreadsheet["sheets"] {
  let length = 0;
  function text(value: unknown): string {
    const cell = cellText(value, countsFrom1904);
    length += Buffer.byteLength(cell) + 1;
    if (length <= MAX_FILE_BYTES) return cell;
    throw unreadable(
      `The workbook holds more than ${formatBytes(MAX_FILE_BYTES)} of text. Import it in parts`,
    );
  }
  // As bytes, a line takes far less memory than the pieces that it was joined from.
  function line(cells: unknown[]): Buffer {
    const width = cells.findLastIndex((cell) => cell !== null) + 1;
    return width === 0 ? EMPTY_LINE : Buffer.from(stringify([cells.slice(0, width).map(text)]));
  }
  return sheets.map(({ sheet, data }) => ({
    name: sheet.slice(0, MAX_SHEET_NAME_LENGTH),
    bytes: Buffer.concat(data.map(line)),
    delimiter: ",",
  }));
}

async function convert(bytes: Buffer): Promise<ConvertedWorkbook> {
  const { archive, countsFrom1904, currencySigns } = await repack(bytes);
  const sheets = (await readXlsxFile(archive)).filter(({ data }) => data?.length > 0);
  if (sheets.length === 0) throw unreadable("The workbook is empty");
  if (sheets.length > MAX_SHEETS) {
    throw unreadable(
      `The workbook has more than ${MAX_SHEETS} sheets. Save the one that you need as CSV`,
    );
  }
  return { sheets: asCsv(sheets, countsFrom1904), currencySigns };
}

/** Turns each visible sheet of an `.xlsx` file into CSV. Run it isolated: a small file can cost much. */
export async function convertWorkbook(bytes: Buffer): Promise<ConvertedWorkbook> {
  try {
    return await convert(bytes);
  } catch (error) {
    if (error instanceof DomainError) throw error;
    // The zip and XML readers throw errors of many kinds, and none is for a user to read.
    throw unreadable("The workbook is damaged. Open it in your spreadsheet and save it again");
  }
}
