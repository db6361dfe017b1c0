import { expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { makeAdmin } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { rowsXml, workbookFiles, zip } from "../support/workbook";

const SHEETS = {
  Notes: rowsXml([["Kept by hand"]]),
  Kunden: rowsXml([
    ["Kunde", "Adresse", "Leistung", "Rest", "Bis"],
    ["Test Client", "a@example.com", "CRM Solutions", "1,5", "03.04.2091"],
  ]),
};
const COLUMNS = {
  intent: "columns",
  headerRow: "1",
  column0: "name",
  column1: "email",
  column2: "service",
  column3: "hours",
  column4: "expiresOn",
};

test("an admin chooses a workbook's sheet and matches its columns, with plain form posts", async () => {
  const site = await freshSite();
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  async function previewAfter(path: string, form: FormData | Record<string, string>) {
    const response = await admin.post(path, form);
    expect(response.status).toBe(303);
    return response.headers.get("Location")!;
  }

  const upload = new FormData();
  upload.set("file", new Blob([new Uint8Array(zip(workbookFiles(SHEETS)))]), "kunden.xlsx");
  const first = await previewAfter("/admin/data", upload);
  expect(await admin.read(first)).toContain("Match the columns");
  expect(await textOf(await admin.post(first, { intent: "import" }))).toContain(
    "Nothing was imported. No row has the heading Email",
  );

  const chosen = await previewAfter(first, { intent: "sheet", sheetIndex: "1" });
  expect(await admin.read(chosen)).toContain("Such as “a@example.com”");
  expect(await admin.read(await previewAfter(chosen, COLUMNS))).toContain(
    "could mean 2091-03-04 or 2091-04-03",
  );

  const matched = await previewAfter(chosen, { ...COLUMNS, dateOrder: "day-first" });
  expect(await admin.read(matched)).toContain("Until Apr 3, 2091");
  await previewAfter(matched, { intent: "import" });
  expect(
    await db.lot.findMany({ include: { client: { include: { people: true } } } }),
  ).toMatchObject([
    { totalMinutes: 90, client: { people: [{ email: "a@example.com", lastName: "Client" }] } },
  ]);
  expect(await (await admin.fetch("/admin/data/export/balances")).text()).toContain(
    "a@example.com,Test,Client,,,CRM Solutions,1.5,0,2091-04-03,",
  );
});
