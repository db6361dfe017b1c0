import { expect, test } from "vitest";
import { addDays } from "~/domain/basics/days";
import { formatDate } from "~/domain/basics/format";
import { parseReportPeriod } from "~/domain/reports/month-end/period.server";
import { readSettings } from "~/domain/settings/store.server";
import { setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { work } from "../support/work";

/** Last month, two hours were bought and three worked. */
async function start() {
  const site = await freshSite();
  const month = parseReportPeriod({ from: "", to: "" });
  const [staff, client] = [await makeAdmin(), await makeClient()];
  setClock(month.startsAt);
  await buy(client, "hours-2");
  await work(staff, client, { minutes: 180 });
  setClock(null);
  const signIn = async (staffRole: "bookkeeper" | "consultant") =>
    HttpClient.signedIn(site, await makeAdmin({ staffRole }));
  return { month, signIn, owner: await HttpClient.signedIn(site, staff) };
}

test("a bookkeeper reads last month, follows its links and downloads it, and a consultant cannot", async () => {
  const { month, signIn } = await start();
  const [bookkeeper, consultant] = [await signIn("bookkeeper"), await signIn("consultant")];
  const overview = await bookkeeper.read("/admin/reports");
  expect(overview).toMatch(/Sold \$300\.00.*Share charged 67% Earned an hour \$100\.00/);
  expect(overview).not.toContain("Close the Books");

  const paths = new Set(["/admin/reports/prepaid", "/admin/reports/time"]);
  for (const path of paths) {
    const response = await bookkeeper.fetch(path);
    expect(response.status, path).toBe(200);
    const main = /<main.*<\/main>/s.exec(await response.text())?.[0] ?? "";
    if (!/^\/admin\/reports\/\w+($|\?)/.test(path)) continue;
    for (const [, href] of main.matchAll(/href="(\/admin[^"]*)"/g)) {
      const link = href!.replaceAll("&amp;", "&");
      if (!link.includes("from=") || link.includes(`from=${month.from}&to=${month.to}`))
        paths.add(link);
    }
  }
  expect([...paths].join()).toMatch(/rows=sold.*\/history/);

  const file = await bookkeeper.fetch("/admin/reports/prepaid.csv");
  expect(file.headers.get("Content-Disposition")).toContain(
    `prepaid-clients-${month.from}-to-${month.to}.csv`,
  );
  expect(await file.text()).toContain("Test Client,0,120,0,120,0,0,0,0,300,0,300,0,0,0,");
  for (const path of ["/admin/reports", "/admin/reports/time", "/admin/reports/time.csv"]) {
    expect((await consultant.fetch(path)).status).toBe(403);
  }
});

test("a bad period or name is explained", async () => {
  const { owner } = await start();
  for (const path of ["/admin/reports", "/admin/reports/time", "/admin/reports/time.csv"]) {
    const backwards = await owner.fetch(`${path}?from=2027-03-02&to=2027-03-01`);
    expect([backwards.status, await textOf(backwards)]).toEqual([
      400,
      expect.stringContaining("must not be after"),
    ]);
  }
  expect(await textOf(await owner.fetch("/admin/reports/prepaid?from=2027-02-30"))).toContain(
    "must be a real day",
  );
  for (const path of ["profit", "profit.csv", "time?rows=constructor", "time.csv?table=none"]) {
    expect((await owner.fetch(`/admin/reports/${path}`)).status, path).toBe(404);
  }
});

test("an owner is told what is open and closes the month, which an older page cannot undo", async () => {
  const { month, owner, signIn } = await start();
  expect(await owner.read("/admin/reports?close=1")).toContain("1 unbilled time record");
  expect(await owner.read("/admin/settings/books")).toContain(
    `Still open up to ${formatDate(month.to)}`,
  );
  const close = (user: HttpClient, through: string) =>
    user.post("/admin/reports", { intent: "close", through });

  expect((await close(await signIn("bookkeeper"), month.to)).status).toBe(403);
  expect((await close(owner, addDays(month.to, 40))).status).toBe(400);
  for (const through of [month.to, month.from])
    expect((await close(owner, through)).status).toBe(303);
  expect((await readSettings(db, "books")).closedThrough).toBe(month.to);
  expect(await owner.read("/admin/reports")).toContain("Books closed");
});
