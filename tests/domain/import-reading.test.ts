import fc from "fast-check";
import { expect, test } from "vitest";
import { formatMoney } from "~/domain/basics/format";
import { readHours, readMinutes, readValue } from "~/domain/transfer/import/amounts";
import { readDate } from "~/domain/transfer/import/dates";
import { readImportFile } from "~/domain/transfer/import/read-file.server";
import { sharedDatabase } from "../support/domain";

sharedDatabase();

const HEADER = ["Email", "First name", "Last name", "Company", "Service", "Hours", "Value"];
const ROWS = [
  ["zoe@example.com", "Zoë", "Šimek", "Test, Inc; €", "Web Development", "1.5", "$1,200.00"],
  ["test@example.com", "Test", "Client", "", "AI Integration", "10", ""],
];
const TABLE = [HEADER, ...ROWS];

const EXPECTED = [
  {
    person: {
      email: "zoe@example.com",
      firstName: "Zoë",
      lastName: "Šimek",
      company: "Test, Inc; €",
    },
    balance: { service: "web-development", minutes: 90, priceCents: 120_000 },
    problems: [],
  },
  {
    person: { email: "test@example.com", firstName: "Test", lastName: "Client", company: null },
    balance: { service: "ai-integration", minutes: 600, priceCents: 0 },
    problems: [],
  },
];

function csv(table: string[][], delimiter = ",", newline = "\r\n"): string {
  const quoted = (cell: string) =>
    cell.includes(delimiter.trim() || delimiter) ? `"${cell}"` : cell;
  return table.map((cells) => cells.map(quoted).join(delimiter) + newline).join("");
}

const read = (content: string | Buffer) => readImportFile(Buffer.from(content));
const windows1252 = (text: string) =>
  Buffer.from(text.replace("Š", "\x8a").replace("€", "\x80"), "latin1");

test.each<[string, string | Buffer]>([
  ["commas", csv(TABLE)],
  [
    "semicolons and decimal commas",
    csv(TABLE, ";").replace("1.5", "1,5").replace("$1,200.00", "1.200,00 $"),
  ],
  ["tabs", csv(TABLE, "\t", "\n")],
  ["spaces after the commas", csv(TABLE, ", ")],
  ["old Mac line ends", csv(TABLE, ",", "\r")],
  ["UTF-8 with a byte-order mark", `\ufeff${csv(TABLE)}`],
  ["UTF-16", Buffer.from(`\ufeff${csv(TABLE, "\t")}`, "utf16le")],
  ["big-endian UTF-16 without a mark", Buffer.from(csv(TABLE), "utf16le").swap16()],
  ["Windows-1252", windows1252(csv(TABLE))],
  [
    "full-width digits and exponents",
    csv(TABLE).replace("1.5", "１．５").replace(",10,", ",1.0E+01,"),
  ],
  ["decomposed accents", csv(TABLE).normalize("NFD")],
  ["columns in another order", csv(TABLE.map((cells) => cells.toReversed()))],
  [
    "other headings",
    csv([
      ["E-MAIL ", "first_name", "Surname", "COMPANY", "service", "Hours left", "Price ($)"],
      ...ROWS,
    ]),
  ],
  ["a title", `sep=;\r\nClients, March\r\nEmail:;owner@example.com\r\n\r\n${csv(TABLE, ";")}`],
  ["empty rows", csv(TABLE, ",", "\n\n,,,,,,\n")],
  ["a delimiter that ends each row", csv([HEADER]) + csv(ROWS, ",", ",\n")],
  [
    "a repeated header and a total",
    csv([HEADER, ROWS[0]!, HEADER, ROWS[1]!, ["Total", "", "", "", "", "11.5"]]),
  ],
  [
    "addresses and services as typed",
    csv(TABLE)
      .replace("zoe@example.com", "Zoë <ZOE@Example.com>")
      .replace("AI Integration", "ai-integration"),
  ],
])("a file saved with %s reads the same", async (_shape, content) => {
  expect((await read(content)).rows).toMatchObject(EXPECTED);
});

test("hours and dollars are read however they are written", () => {
  for (const text of [
    "1.5",
    "1,5",
    "1.50",
    "1:30",
    "01:30:00",
    "1h 30m",
    "1h30",
    "1.5 hours",
    "90 min",
  ]) {
    expect(readHours(text), text).toEqual({ amount: 90 });
  }
  for (const text of [
    "1200",
    "$1,200.00",
    "1,200",
    "1.200,00",
    "1\u202f200,00 $",
    "1'200.00",
    "USD 1200",
  ]) {
    expect(readValue(text), text).toEqual({ amount: 120_000 });
  }
  expect(readMinutes("1,200")).toEqual({ amount: 1200 });
  fc.assert(
    fc.property(fc.nat(99_999_999), fc.nat(600_000), (cents, minutes) => {
      const clock = `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
      expect(readValue(formatMoney(cents))).toEqual({ amount: cents });
      expect(readHours(clock)).toEqual({ amount: minutes });
    }),
    { seed: 14 },
  );
});

test("a date is read however it is written, and one that reads both ways is never guessed", () => {
  for (const text of [
    "2027-03-31",
    "2027/3/31",
    "2027-03-31 00:00:00",
    "3/31/2027",
    "31.03.27",
    "31 Mar 2027",
    "31-Mar-27",
    "March 31, 2027",
    "46477",
  ]) {
    expect(readDate(text, null), text).toEqual({ date: "2027-03-31" });
  }
  expect(readDate("3/4/2027", null)).toEqual({
    problem: expect.stringContaining("could mean 2027-03-04 or 2027-04-03"),
  });
  expect(readDate("3/4/2027", "month-first")).toEqual({ date: "2027-03-04" });
  expect(readDate("3/4/2027", "day-first")).toEqual({ date: "2027-04-03" });
  for (const text of ["2027-02-30", "soon", "12", "31 Foo 2027"]) {
    expect(readDate(text, null), text).toEqual({
      problem: expect.stringContaining("cannot be read"),
    });
  }
});

test("what is assumed is said", async () => {
  expect(readHours("1.33")).toEqual({ amount: 80, note: 'Hours "1.33" is rounded to 1h 20m' });
  expect(readHours("1.30")).toEqual({ amount: 78, note: expect.stringContaining("write 1:30") });

  const noHours = await read("Email,Service,Hours\na@example.com,CRM Solutions,n/a\n");
  expect(noHours.rows[0]?.notes).toEqual(["There are no hours, so no balance is opened"]);

  const file = await read("Clients\nName,Email,Fax\nTest van Client,a@example.com,1\nTotal,,1\n");
  expect(file.rows[0]?.notes).toEqual(['The name is split into "Test" and "van Client"']);
  expect(file.remarks).toEqual([
    "Columns that are not imported: Fax.",
    "Rows left out as titles, comments or totals: 1, 4.",
  ]);
});

test.each([
  ['b@example.com,,CRM Solutions,"1,500",', 'Hours "1,500" could mean 1500 or 1.5'],
  ["b@example.com,,CRM Solutions,1,1.200", 'Value "1.200" could mean 1200 or 1.2'],
  ["b@example.com,,CRM Solutions,1,5,", "It has 6 cells, but the header has 5"],
  ["b@example.com,,CRM Solutions,1,$1,200.00", "It has 6 cells"],
  ["b@example.com,,CRM Solutions,-2,", "is negative"],
  ["b@example.com,,CRM Solutions,#N/A,", 'Hours "#N/A" cannot be read'],
  ["b@example.com,,CRM Solutions,1:75,", "cannot be read"],
  ["b@example.com,,CRM Solutions,1:30:00 AM,", "is a time of day"],
  ["b@example.com,,CRM Solutions,46000,", "limit of 10,000 hours"],
  ["b@example.com,,CRM Solutions,1,€90", "not in US dollars"],
  ["b@example.com,,Catering,1,", 'Service "Catering" is not known'],
  ["b@example.com,,,1,", "Hours need a service"],
  ["b@example.com,1.91956E+10,,,", "has lost digits"],
  ["#N/A,,CRM Solutions,1,", 'Email "#N/A" cannot be read'],
  ["b at example.com,,,,", "Enter an email address"],
  ["A@example.com,,CRM Solutions,1,", "Row 2 already gives this address CRM Solutions hours"],
  ["a@example.com,555-0199,,,", 'Phone is "555-0199" here, but "555-0100"'],
])("the row %s is named, with its cause", async (line, cause) => {
  const start = "Email,Phone,Service,Hours,Value\na@example.com,555-0100,CRM Solutions,1,\n";
  const { rows } = await read(`${start}\n${line}\n`);
  expect(rows).toMatchObject([
    { row: 2, problems: [] },
    { row: 4, problems: [expect.stringContaining(cause)] },
  ]);
});

test("rows are numbered as in a spreadsheet, where a cell can hold several lines", async () => {
  const { rows } = await read('Email,Notes\r\na@example.com,"one\r\ntwo"\r\nb@example.com,\r\n');
  expect(rows.map(({ row }) => row)).toEqual([2, 3]);
});

test("stray quotation marks cannot swallow a client unnoticed", async () => {
  const { rows } = await read(
    'Email,Company\na@example.com,"A\nb@example.com,B\nc@example.com,C"\n',
  );
  expect(rows[0]?.problems).toEqual([expect.stringContaining("stray quotation mark")]);
});

test.each([
  ["", "The file is empty"],
  ["<html><table>", "That is a web page"],
  ["BEGIN:VCARD\n", "That is a vCard file"],
  ["%PDF-1.7\n", "That is a PDF"],
  ["Email,Name\n", "no clients under it"],
  ['Email,Name\na@example.com,A\nb@example.com,"B\n', "Row 3 has a quotation mark"],
])("the file %j is refused, with its cause", async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});
