import fs from "node:fs";
import { expect, test } from "vitest";
import { readClients, readImportFile } from "~/domain/transfer/import/read-file.server";
import { asSpreadsheet } from "~/domain/transfer/import/spreadsheet.server";
import { convertWorkbook } from "~/domain/transfer/import/workbook/convert.server";
import { sharedDatabase } from "../support/domain";
import { rowsXml, workbookFiles, zip } from "../support/workbook";

sharedDatabase();

const HEADER = rowsXml([["Email", "Service", "Hours"]]);
const COMPOUND_FILE = Buffer.from("d0cf11e0a1b11ae1", "hex");

const workbook = (rows: string, more = {}) => zip({ ...workbookFiles({ Clients: rows }), ...more });

function withHours(cell: string): string {
  return HEADER + rowsXml([["a@example.com", "CRM Solutions"]]).replace("</row>", `${cell}</row>`);
}

async function firstRow(bytes: Buffer) {
  return (await readClients(asSpreadsheet(await convertWorkbook(bytes)), 0)).rows[0];
}

test.each(["libreoffice.xlsx", "libreoffice-1904.xlsx"])(
  "%s gives its numbers, durations, dates and formulas' values",
  async (name) => {
    const file = await readImportFile(fs.readFileSync(`tests/fixtures/import/${name}`));
    expect(file.rows).toMatchObject([
      {
        row: 4,
        person: { firstName: "Zoë", lastName: "李", phone: "19195550100" },
        balance: { minutes: 68, priceCents: 18_000, expiresOn: "2031-04-03" },
        notes: ['Hours "1.1250" is rounded to 1h 8m'],
      },
      { person: { phone: "0019195550100" }, balance: { minutes: 1530, priceCents: 120_050 } },
      { balance: { minutes: 90, priceCents: 0, expiresOn: null } },
      { row: 7, problems: [expect.stringContaining('Hours "#N/A" cannot be read')] },
    ]);
    expect(file.remarks).toEqual([
      'Only the sheet "Clients" is read, and not: Read me.',
      "Rows left out as titles, comments or totals: 1, 8.",
    ]);
  },
);

test.each([
  ["<c><v>4.0999999999999996</v></c>", { balance: { minutes: 246 }, notes: [] }],
  ["<c><f>1+1</f><v>2</v></c>", { balance: { minutes: 120 } }],
  ['<c t="str"><f>""</f><v></v></c>', { balance: null, problems: [] }],
  ["<c><f>1+1</f><v/></c>", { problems: [expect.stringContaining("formula has no result")] }],
  ['<c t="str"><f t="shared"/></c>', { problems: [expect.stringContaining("has no result")] }],
  ['<c t="e"><v>#REF!</v></c>', { problems: [expect.stringContaining('Hours "#REF!"')] }],
  ['<c t="d"><v>2027-01-30</v></c>', { problems: [expect.stringContaining('"2027-01-30"')] }],
])("the Hours cell %s is read or named", async (cell, expected) => {
  expect(await firstRow(workbook(withHours(cell)))).toMatchObject(expected);
});

test("prefixed XML, and formatting down to the last row and column, change nothing", async () => {
  const formatted = '<row r="1048576"><c r="XFD1048576" s="0"/></row>';
  const files = workbookFiles({ Clients: withHours("<c><v>2</v></c>") + formatted });
  const sheet = "xl/worksheets/0.xml";
  const prefixed = files[sheet]!.replace(/<(\/?)/g, "<$1x:");
  expect(await firstRow(zip({ ...files, [sheet]: prefixed }))).toMatchObject({
    balance: { minutes: 120 },
  });
});

test("a currency format other than the dollar is pointed out", async () => {
  const styles = (code: string) => ({
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="${code}"/></numFmts></styleSheet>`,
  });
  const remarks = async (code: string) =>
    asSpreadsheet(await convertWorkbook(workbook(HEADER, styles(code)))).remarks;
  expect(await remarks("0.00 [$€-407]")).toEqual([expect.stringContaining("uses €")]);
  expect(await remarks("[$$-409]0.00")).toEqual([]);
});

/** Changes a field in the archive's directory entry for its last file. */
function withLastEntry(archive: Buffer, offset: number, value: number): Buffer {
  archive.writeUInt32LE(value, archive.lastIndexOf("PK\x01\x02") + offset);
  return archive;
}

test.each<[string, () => Buffer, string]>([
  ["is OpenDocument", () => zip({ "content.xml": "" }), "OpenDocument file, such as .ods"],
  ["is from Numbers", () => zip({ "Index/Document.iwa": "" }), "a Numbers file"],
  ["is binary", () => zip({ "xl/workbook.bin": "" }), "binary workbook"],
  ["is a zipped export", () => zip({ "members.csv": "Email" }), "Unpack it"],
  ["is a letter", () => zip({ "word/document.xml": "" }), "not a spreadsheet"],
  ["is an encrypted archive", () => withLastEntry(workbook(HEADER), 8, 0x8_0001), "a password"],
  ["has no cells", () => workbook(""), "The workbook is empty"],
  ["is cut short", () => workbook(HEADER).subarray(0, 300), "is damaged"],
  ["fails its checksum", () => withLastEntry(workbook(HEADER), 16, 1), "is damaged"],
  ["declares a huge part", () => withLastEntry(workbook(HEADER), 24, 2 ** 31), "more than 12 MB"],
  ["hides a part's size", () => withLastEntry(workbook(" ".repeat(1e6)), 24, 100), "is damaged"],
  [
    "has a value far to the right",
    () => workbook('<row r="3"><c r="SG3"><v>1</v></c></row>'),
    "Row 3 has more than 500 columns",
  ],
  [
    "repeats one long text",
    () =>
      workbook('<row><c t="s"><v>0</v></c></row>'.repeat(1000), {
        "xl/sharedStrings.xml": `<sst><si><t>${"x".repeat(30_000)}</t></si></sst>`,
      }),
    "MB of text",
  ],
])("a zip file that %s is refused, with its cause", async (_kind, make, cause) => {
  await expect(convertWorkbook(make())).rejects.toThrow(cause);
});

test("old and encrypted workbooks are told apart", async () => {
  const holding = (stream: string) =>
    readImportFile(Buffer.concat([COMPOUND_FILE, Buffer.from(stream, "utf16le")]));
  await expect(holding("Workbook")).rejects.toThrow("such as .xls. Save it as .xlsx or CSV");
  await expect(holding("EncryptedPackage")).rejects.toThrow("has a password");
});

test("a small workbook that would fill the memory is stopped outside the server", async () => {
  const farDown = workbook('<row r="2000000000"><c r="A2000000000"><v>1</v></c></row>');
  await expect(readImportFile(farDown)).rejects.toThrow("takes too much memory");
});
