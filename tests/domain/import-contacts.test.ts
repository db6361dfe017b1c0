import fs from "node:fs";
import { expect, test } from "vitest";
import { layoutSchema } from "~/domain/transfer/import/layout-form";
import { readClients, readImportFile } from "~/domain/transfer/import/read-file.server";
import { sharedDatabase } from "../support/domain";

sharedDatabase();

const read = (content: string) => readImportFile(Buffer.from(content));

const CLIENT = {
  person: {
    email: "one@example.com",
    firstName: "Test",
    lastName: "Client",
    company: "Example Co",
    phone: expect.stringMatching(/^[^a-z]*919\D+555\D0100$/i),
    isDisabled: false,
  },
  balance: null,
  problems: [],
  notes: [],
};

test.each([
  "google-contacts.csv",
  "harvest-contacts.csv",
  "quickbooks-contact-list.csv",
  "wave-customers.csv",
])("%s gives the person, the company and the phone", async (name) => {
  const { rows } = await readImportFile(fs.readFileSync(`tests/fixtures/import/${name}`));
  expect(rows).toMatchObject([CLIENT]);
});

test.each([
  [
    "Outlook",
    "Title,First Name,Last Name,Company,Assistant's Phone,Business Fax,Business Phone,Home Phone,Mobile Phone,Account,E-mail Address,E-mail Type,E-mail Display Name,E-mail 2 Address",
    "Dr.,Test,Client,Example Co,919 555 0101,919 555 0102,,919 555 0103,919 555 0100,,/o=Example/cn=one,EX,Test Client (one@example.com),one@example.com",
  ],
  [
    "the older Google Contacts",
    "Name,Given Name,Family Name,E-mail 1 - Type,E-mail 1 - Value,Phone 1 - Type,Phone 1 - Value,Organization 1 - Name",
    "Test Client,Test,Client,* Work,one@example.com,Mobile,919-555-0100 ::: 919-555-0101,Example Co",
  ],
  [
    "HubSpot",
    "Record ID,First Name,Last Name,Email,Phone Number,Lead Status,Contact owner,Associated Company,Associated Company IDs",
    "101,Test,Client,one@example.com,+1 919 555 0100,NEW,Site Admin,Example Co,7",
  ],
  [
    "Xero",
    "*ContactName,AccountNumber,EmailAddress,FirstName,LastName,POAttentionTo,PhoneNumber,FaxNumber,MobileNumber",
    "Example Co,C-1,one@example.com,Test,Client,,919 555 0100,,919 555 0101",
  ],
  [
    "FreshBooks",
    "Organization,FirstName,LastName,Email,Street,BusPhone,HomePhone,MobPhone,Fax",
    "Example Co,Test,Client,one@example.com,1 Test St,,,919-555-0100,",
  ],
  [
    "Mailchimp",
    "Email Address,First Name,Last Name,Phone Number,Company,MEMBER_RATING,OPTIN_TIME,TIMEZONE,TAGS",
    'one@example.com,Test,Client,919-555-0100,Example Co,2,2027-01-05 10:00:00,america/new_york,"""VIP"",""New"""',
  ],
  [
    "Stripe",
    "id,Description,Email,Name,Business Name,Phone,Created (UTC),Delinquent,Plan,Status,Total Spend",
    "cus_1,,one@example.com,Test Client,Example Co,+1 919 555 0100,2027-01-05 10:00,false,,canceled,480.00",
  ],
  [
    "Shopify",
    "Customer ID,First Name,Last Name,Email,Accepts Email Marketing,Default Address Company,Default Address Phone,Phone,Total Spent",
    "'7001,Test,Client,one@example.com,yes,Example Co,'+1 919 555 0101,'+1 919 555 0100,0.00",
  ],
  [
    "Pipedrive",
    "Person - Name,Person - Organization,Person - Email - Home,Person - Email - Work,Person - Phone - Work",
    "Test Client,Example Co,home@example.com,one@example.com,919 555 0100",
  ],
  [
    "QuickBooks, with several phones",
    "Customer,Phone Numbers,Email,Full Name",
    "Example Co,Fax: (919) 555-0102 Mobile: (919) 555-0100,one@example.com,Test Client",
  ],
])("an export from %s reads as it comes", async (_tool, header, row) => {
  expect((await read(`${header}\r\n${row}\r\n`)).rows).toMatchObject([CLIENT]);
});

test("a customer's name is the company only if it is not the person's", async () => {
  const { rows } = await read(`*ContactName,EmailAddress,FirstName,LastName
"Client, Dr. Test",a@example.com,Test,Client
Test Client,b@example.com,,
"Example, Inc.",c@example.com,,`);
  expect(rows.map(({ person }) => person)).toMatchObject([
    { firstName: "Test", lastName: "Client", company: null },
    { firstName: "Test", lastName: "Client", company: null },
    { company: "Example, Inc." },
  ]);
});

test("a contact list's flaws are named, and do not stop it", async () => {
  const file = await read(`Name,Email,Phone,Mobile,Time zone,Amount
Test Client,"a@example.com, b@example.com",ext 12,,Eastern,due
Total Fitness,,919 555 0100,,,
Other Name,a@example.com,,1.91956E+10,,`);
  expect(file.rows.flatMap(({ problems }) => problems)).toEqual([]);
  expect(file.rows.flatMap(({ notes }) => notes)).toEqual([
    'Phone "ext 12" is not a number, and is left out',
    'Time zone "Eastern" is not known, and is left out',
    "There are several addresses, and the first is used",
    expect.stringContaining("has lost digits"),
    expect.stringContaining('First name is "Other" here, but "Test"'),
    expect.stringContaining('Last name is "Name" here'),
  ]);
  expect([...file.people.values()]).toMatchObject([{ email: "a@example.com", firstName: "Test" }]);
  expect(file.remarks).toEqual([
    "Columns that are not imported: Amount.",
    "Phone is the first given of: Phone, Mobile.",
    "Rows left out because they have no email address: 3.",
  ]);
});

const WITH_HOURS =
  "Company,Name,Email,Service,Hours\nA,Test Client,a@example.com,CRM Solutions,1\n";

test.each([
  "Total Fitness,,,CRM Solutions,2",
  "Total Fitness,,,,",
  "Sum of Us,,,CRM Solutions,2",
  "Total,Test Client,,CRM Solutions,2",
  "#1 Plumbing,,,CRM Solutions,2",
  "Studio 2027,,,,",
])("the row %s is a client without an address", async (line) => {
  const { rows } = await read(WITH_HOURS + line);
  expect(rows[1]?.problems).toEqual(["Email is required"]);
});

test.each([
  "TOTAL,,,,1",
  ",,,Grand total:,1",
  "Total hours,,,,1",
  "Total for Example Co,,,,1",
  "# checked, by hand",
  ",,,-,(hours)",
  "Page 1 of 2",
  '"Wednesday, March 3, 2027 01:46 PM GMT-05:00"',
  "Exported by owner@example.com",
])("the row %s is left out, and named", async (line) => {
  const { rows, remarks } = await read(WITH_HOURS + line);
  expect([rows.length, remarks]).toEqual([1, ["Rows left out as titles, comments or totals: 3."]]);
});

test.each([
  ["headings in another language", "Kunden\nName;Adresse;Rest;Leistung\n", 2],
  ["no headings", "", null],
])("a file with %s is read once its columns are matched", async (_kind, start, headerRow) => {
  const file = await read(`${start}Test Client;a@example.com;1,5;CRM Solutions\n`);
  expect(file).toMatchObject({ question: expect.stringContaining("Choose what each"), rows: [] });
  expect(file.layout.headerRow).toBe(headerRow);
  expect(file.columns[1]).toMatchObject({ example: "a@example.com", meaning: "email" });

  const fields = { column0: "name", column1: "email", column2: "hours", column3: "service" };
  const layout = layoutSchema.parse({ ...fields, headerRow: String(headerRow ?? "") });
  expect((await readClients(file.spreadsheet, 0, layout)).rows).toMatchObject([
    { person: { lastName: "Client" }, balance: { minutes: 90 }, problems: [] },
  ]);
});

test.each([
  ["Name,Hours\nTest Client,1\n", "No row has the heading Email"],
  ["Email,Name\n,Test Client\n", "No row under the headings has an email address"],
  ["Email,Hours,Price,Paid\na@example.com,1,1,2\n", '"Price" and "Paid" both mean Value'],
  ["Email,Service,Balance\na@example.com,CRM Solutions,2\n", "holds the Hours or Minutes"],
])("the file %j asks about its columns", async (content, question) => {
  expect(await read(content)).toMatchObject({
    question: expect.stringContaining(question),
    rows: [],
  });
});
