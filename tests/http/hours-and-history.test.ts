import { expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";

const REPORT = `Date,Client,Project,Task,Notes,Hours,First Name,Last Name
03/04/2024,Unknown Ltd,Website,Design,An internal remark,1.5,Test,Admin
03/04/2024,Unknown Ltd,Website,Design,,soon,Test,Admin
`;

async function follow(response: Promise<Response>): Promise<string> {
  const { status, headers } = await response;
  expect(status).toBe(303);
  return headers.get("Location")!;
}

function upload(content: string): FormData {
  const form = new FormData();
  form.set("intent", "history");
  form.set("file", new Blob([content]), "report.csv");
  return form;
}

test("an owner matches and imports a time report with plain form posts", async () => {
  const site = await freshSite();
  const [owner, client] = [await makeAdmin(), await makeClient()];
  const admin = await HttpClient.signedIn(site, owner);
  expect(await textOf(await admin.post("/admin/data", upload("Email\na@example.com")))).toContain(
    "No column is headed Date",
  );

  const draft = await follow(admin.post("/admin/data", upload(REPORT)));
  expect(await admin.read(draft)).toContain("What does 03/04/2024 mean?");
  expect(await textOf(await admin.post(draft, { intent: "import" }))).toContain(
    "Check the matches first",
  );
  const matches = {
    intent: "match",
    dateOrder: "day-first",
    person0: owner.id,
    otherTasks: "crm-solutions",
  };
  const refused = await (await admin.post(draft, { ...matches, client0: "Mistyped" })).text();
  expect(refused).toContain("no client here is known as");
  expect(refused).toContain('value="Mistyped"');

  const preview = await follow(admin.post(draft, { ...matches, client0: client.email }));
  expect(await admin.read(preview)).toMatch(/Row 3 The length "soon".*Import 1 Row.*Apr 3, 2024/);
  expect(await admin.read(`${preview}?step=match`)).toContain("Matched to Test Client");
  expect((await admin.post(preview, { intent: "import" })).status).toBe(400);
  await follow(admin.post(preview, { intent: "import", skipsProblems: "on" }));
  expect(await admin.read("/admin/data")).toContain(
    "Imported 1 row of time history (1h 30m). Left out 1 row",
  );
  expect(await admin.read(preview)).toContain("Nothing new to import");
  expect(await (await admin.fetch("/admin/data/export/time")).text()).toContain(
    "2024-04-03,Test Client,Test Admin,CRM Solutions,An internal remark,90,0,0,0,0,90,Website,",
  );

  const portal = await HttpClient.signedIn(site, client);
  for (const path of ["", "/sessions", "/hours", "/hours/work", "/settings/data"]) {
    const page = await portal.fetch(`/consultant${path}`);
    expect(page.status).toBe(200);
    expect(await page.text()).not.toMatch(/internal remark|Imported Work/);
  }
});

test("hours granted for any service can be booked for each, and no work is logged under them", async () => {
  const site = await freshSite();
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  const client = await makeClient();
  const portal = await HttpClient.signedIn(site, client);
  expect(await portal.read("/consultant/hours")).not.toContain("Any Service");
  expect(await admin.read("/admin/sessions/grant")).toContain("Any Service");
  expect(await admin.read("/admin/sessions/log")).not.toContain("Any Service");

  const fields = { client: client.email, service: "any", minutes: "120" };
  await follow(admin.post("/admin/sessions/grant", fields));
  expect((await admin.post("/admin/sessions/log", { ...fields, note: "Work" })).status).toBe(400);
  expect(await portal.read("/consultant/hours?service=any")).toMatch(
    /Business Strategy Any Service Filter.*Hours granted/,
  );
  expect(await portal.read("/consultant/book?service=any")).toContain(
    "AI Integration · 2h 0m CRM Solutions · 2h 0m",
  );

  const startsAt = new Date(Date.now() + 7 * 86_400_000).toISOString();
  const booking = `/admin/calendar/book?client=${client.id}&service=crm-solutions&minutes=30`;
  await follow(admin.post(booking, { intent: "slot", startsAt }));
  expect(
    await db.ledgerEntry.findMany({
      where: { kind: "reserve" },
      include: { lot: true, session: true },
    }),
  ).toMatchObject([
    { reservedDelta: 30, lot: { service: "any" }, session: { service: "crm-solutions" } },
  ]);
});
