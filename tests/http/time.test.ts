import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { addDays } from "~/domain/basics/days";
import { formatDate } from "~/domain/basics/format";
import { businessDate } from "~/domain/settings/books.server";
import { readSettings } from "~/domain/settings/store.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { cellName } from "~/domain/work/grid";
import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { change, work } from "../support/work";

const service = "web-development";

async function start() {
  const site = await freshSite();
  const [staff, client] = [await makeAdmin(), await makeClient()];
  return {
    site,
    staff,
    client,
    owner: await HttpClient.signedIn(site, staff),
    date: businessDate(),
  };
}

test("work is added with only the fixed fields, once, and a refusal keeps what was typed", async () => {
  const { site, client, owner, date } = await start();
  await buy(client, "package-starter");
  const fields = { client: client.email, service, date, duration: "6:30", note: "Audit <b>" };

  const refused = await owner.post("/admin/time/new", { ...fields, date: addDays(date, 2) });
  expect(refused.status).toBe(400);
  expect(await refused.text()).toMatch(/is in the future.*value="6:30".*Audit &lt;b&gt;/s);

  for (let click = 0; click < 2; click += 1) {
    expect((await owner.post("/admin/time/new", { ...fields, formKey: "one" })).status).toBe(303);
  }
  expect(await owner.read("/admin/time")).toContain("5h 0m covered by hours, 1h 30m unbilled");
  expect(await owner.read("/admin/time/unbilled")).toContain("1h 30m $225.00");

  const portal = await HttpClient.signedIn(site, client);
  expect(await portal.read("/consultant")).toContain("1h 30m of work, worth $225.00");
  expect(await portal.read("/consultant/hours/work")).toContain("Audit <b>");
  expect(await portal.read("/consultant/hours")).toContain(
    `Worked on ${formatDate(date)} by Test Admin`,
  );
});

test("an old page of the grid or of an entry undoes nobody's change", async () => {
  const { staff, client, owner, date } = await start();
  const { id } = await work(staff, client);
  await change(SYSTEM, id, { minutes: 120 });
  const cell = cellName({ clientId: client.id, projectId: null, service }, date);
  const post = (typed: string) =>
    owner.post("/admin/time?view=week", {
      intent: "week",
      _saved: JSON.stringify({ [cell]: "1:00" }),
      [cell]: typed,
    });

  expect((await post("1:00")).status).toBe(303);
  // The row came after the page had been opened.
  expect(
    (await owner.post("/admin/time?view=week", { intent: "week", _saved: "{}", [cell]: "" }))
      .status,
  ).toBe(303);
  expect(await textOf(await post("1.5"))).toContain('changed elsewhere, to "2:00"');
  const seen = { client: client.id, service, date, duration: "1:00", note: "" };
  await owner.post(`/admin/time/${id}`, { ...seen, note: "Audit", _saved: JSON.stringify(seen) });
  expect(await db.consultingSession.findMany()).toMatchObject([
    { usedMinutes: 120, note: "Audit" },
  ]);
});

test("each other form of the timesheet acts", async () => {
  const { staff, client, owner, date } = await start();
  const accepted = async (path: string, fields: Record<string, string>) =>
    expect((await owner.post(path, fields)).status, path).toBe(303);

  await accepted("/admin/time/projects/new", { client: client.id, name: "Relaunch", budget: "10" });
  const { id: project } = await db.project.findFirstOrThrow();
  await accepted(`/admin/time/projects/${project}`, { name: "Launch", budget: "1h 15m" });
  await accepted("/admin/time/row?view=week", { client: client.id, service, project });
  expect(await owner.read("/admin/time?view=week")).toContain("Launch · Web Development");

  await accepted("/admin/time", { intent: "startTimer" });
  const timer = `/admin/time/timer/${(await db.deskTimer.findFirstOrThrow()).id}`;
  await accepted(timer, { intent: "describe", client: client.id, note: "Thinking" });
  expect(await owner.read("/admin/leads")).toContain("Test Client · Thinking");
  await accepted(timer, { intent: "discard" });
  expect(await db.deskTimer.count()).toBe(0);
  expect(await owner.read(timer)).toContain("saved or discarded. Open the Timesheet");

  const [first, second, third] = [
    await work(staff, client, { projectId: project }),
    await work(staff, client),
    await work(staff, client),
  ];
  expect(await owner.read("/admin/time/projects")).toContain("1h 0m of 1h 15m used 80% of budget");
  await buy(client, "hours-1");
  const unbilled = `/admin/time/unbilled/${client.id}`;
  await accepted(unbilled, { intent: "cover", entry: first.id, seenMinutes: "60" });
  await accepted(unbilled, { intent: "writeOff", entry: second.id, seenMinutes: "60" });
  await accepted(`/admin/time/${third.id}/delete`, {});
  expect(await owner.read(unbilled)).toContain("No unbilled work");

  await accepted("/admin/settings/books", { closedThrough: addDays(date, -1) });
  expect((await readSettings(db, "books")).closedThrough).toBe(addDays(date, -1));
  expect(await checkIntegrity()).toEqual([]);
});
