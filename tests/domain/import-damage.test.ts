import fs from "node:fs";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { isDate } from "~/domain/basics/days";
import { DomainError } from "~/domain/basics/errors";
import {
  type ClientFile,
  readClients,
  readImportFile,
} from "~/domain/transfer/import/read-file.server";
import { asSpreadsheet } from "~/domain/transfer/import/spreadsheet.server";
import { convertWorkbook } from "~/domain/transfer/import/workbook/convert.server";
import { sharedDatabase } from "../support/domain";
import { zip } from "../support/workbook";

sharedDatabase();

const CSV = `Email,Name,Phone,Service,Hours,Value,Expires on,Time zone\r
zoe@example.com,"Šimek, Zoë",919 555 0100,Web Development,1:30,"$1,200.00",2031-03-31,UTC\r
test@example.com,Test Client,,AI Integration,2.5,,31 Mar 2031,\r
Total,,,,4,,,\r
`;
const WORKBOOK = fs.readFileSync("tests/fixtures/import/libreoffice.xlsx");
const SEED = 12;

const PIECES = [...'",;\t\r\n\0<>/&=@#-:.', "\ufeff", "1e999", "99999", "</c>", "<row>", ' t="e"'];
const edits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat(99_999)),
    removed: fc.nat(12),
    added: fc.oneof(
      fc.constantFrom(...PIECES).map((piece) => Buffer.from(piece)),
      fc.uint8Array({ maxLength: 4 }),
    ),
  }),
  { minLength: 1, maxLength: 4 },
);
type Edit = { at: number; removed: number; added: Uint8Array };

function damaged(original: Buffer, changes: Edit[]): Buffer {
  return changes.reduce((bytes, { at, removed, added }) => {
    const start = at % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, start), added, bytes.subarray(start + removed)]);
  }, original);
}

/** Null for a clear refusal. Any other error fails the test. */
async function unlessRefused<Result>(reading: Promise<Result>): Promise<Result | null> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    expect(error.field).toBe("file");
    expect(error.message).toMatch(/^(?:Row \d+|The file|The workbook|That) /);
    return null;
  }
}

function expectSound(file: ClientFile | null): void {
  if (!file) return;
  expect(file.rows.length > 0).toBe(file.question === null);
  for (const { person, balance } of file.rows.filter(({ problems }) => problems.length === 0)) {
    expect(person?.email).toMatch(/^\S+@\S+$/);
    if (!balance) continue;
    expect(Number.isInteger(balance.minutes) && balance.minutes > 0).toBe(true);
    expect(Number.isInteger(balance.priceCents) && balance.priceCents >= 0).toBe(true);
    expect(balance.expiresOn === null || isDate(balance.expiresOn)).toBe(true);
  }
}

test("a damaged CSV file is read soundly or clearly refused", async () => {
  const encodings = fc.constantFrom<BufferEncoding>("utf8", "utf16le", "latin1");
  await fc.assert(
    fc.asyncProperty(encodings, edits, async (encoding, changes) => {
      const bytes = damaged(Buffer.from(CSV, encoding), changes);
      expectSound(await unlessRefused(readImportFile(bytes)));
    }),
    { seed: SEED, numRuns: 400 },
  );
});

test("a workbook with damaged bytes reads as before or is clearly refused", async () => {
  const intact = await convertWorkbook(WORKBOOK);
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat(WORKBOOK.length - 1)), fc.nat(7), async (at, bit) => {
      const bytes = Buffer.from(WORKBOOK);
      bytes[at]! ^= 1 << bit;
      expect((await unlessRefused(convertWorkbook(bytes))) ?? intact).toEqual(intact);
    }),
    { seed: SEED, numRuns: 100 },
  );
});

test("a workbook with damaged XML is read soundly or clearly refused", async () => {
  const entries = Object.entries(unzipSync(WORKBOOK)).filter(([name]) =>
    /^xl\/(?!theme)/.test(name),
  );
  const parts = Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(parts)), edits, async (name, changes) => {
      const bytes = zip({
        ...parts,
        [name]: damaged(Buffer.from(parts[name]!), changes).toString(),
      });
      const spreadsheet = await unlessRefused(convertWorkbook(bytes).then(asSpreadsheet));
      if (!spreadsheet) return;
      expectSound(await unlessRefused(readClients(spreadsheet, spreadsheet.sheets.length - 1)));
    }),
    { seed: SEED, numRuns: 100 },
  );
});

const MEGABYTES = 10_000_000;
const START = "Email,Name\na@example.com,Test Client\n";

test.each<[string, () => string, string]>([
  ["a row of commas", () => ",".repeat(MEGABYTES), "Row 1 has more than 500 columns"],
  ["commas under a table", () => START + ",".repeat(MEGABYTES), "Row 3 has more than 500 columns"],
  ["one column too many", () => `Email${",x".repeat(500)}\n`, "Row 1 has more than 500 columns"],
  ["only empty lines", () => "\n".repeat(MEGABYTES), "The file is empty"],
  [
    "empty lines in a table",
    () => `${START}${"\n".repeat(MEGABYTES)}x`,
    "50,000 rows with the empty",
  ],
  ["one huge cell", () => START + "x".repeat(MEGABYTES), "Row 3 is longer than 250,000 bytes"],
  [
    "an open quotation",
    () => `${START}"${"x\n".repeat(MEGABYTES / 2)}`,
    "look for a quotation mark",
  ],
  ["too many rows", () => `Email\n${"a\n".repeat(20_001)}`, "more than 20,000 rows"],
])("a file of %s is refused at its limit", async (_shape, make, cause) => {
  await expect(readImportFile(Buffer.from(make()))).rejects.toThrow(cause);
});

test("500 columns are read, and a million empty rows at the end are passed over", async () => {
  const wide = `Email${",x".repeat(499)}\na@example.com${",".repeat(499)}\n`;
  const { rows } = await readImportFile(Buffer.from(wide + ",,,\r\n".repeat(1_000_000)));
  expect(rows).toMatchObject([{ person: { email: "a@example.com" }, problems: [] }]);
});
