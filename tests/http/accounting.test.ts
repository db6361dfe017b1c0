import { expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { makeAdmin } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { waitFor } from "../../sandbox/site/wait";
import { freshSite } from "../support/domain";
import { sell } from "../support/payments";

const PERIOD = "?from=2020-01-01&to=2099-12-31";
const NAMES = "/admin/reports/accounting";

test("a bookkeeper checks with Stripe, names the account and downloads the sales", async () => {
  const site = await freshSite();
  const { order } = await sell("hours-1", site.stripe);
  const keeper = await HttpClient.signedIn(site, await makeAdmin({ staffRole: "bookkeeper" }));
  expect(await keeper.read("/admin/reports")).toContain("Last finished Not yet");
  expect((await keeper.post("/admin/reports", { intent: "reconcile" })).status).toBe(303);

  const refused = await keeper.post(NAMES, { accountCode: "far too long a code", item: "Advice" });
  expect(refused.status).toBe(400);
  expect(await refused.clone().text()).toContain('value="Advice"');
  expect(await textOf(refused)).toContain("Account code must be at most 10 characters");
  const [, noTax] = /name="(xero_\w+)"/.exec(await (await keeper.fetch(NAMES)).text())!;
  const saved = await keeper.post(NAMES + PERIOD, { accountCode: "090", [noTax!]: "No VAT" });
  expect(saved.headers.get("Location")).toBe(`/admin/reports${PERIOD}`);

  const file = await keeper.fetch(`/admin/data/export/xero${PERIOD}`);
  expect(file.headers.get("Content-Disposition")).toContain("xero-2020-01-01-to-2099-12-31.csv");
  expect(await file.text()).toMatch(
    /^\*ContactName,.*\r\n.*,R-00001,.*,1,150,090,No VAT,0,USD\r\n$/,
  );
  expect(await db.auditEvent.count({ where: { action: "data.exported" } })).toBe(1);
  expect((await keeper.fetch("/admin/data/export/xero?from=soon")).status).toBe(400);

  await waitFor("the check", async () =>
    (await keeper.read("/admin/reports")).includes("Compared 1 payment"),
  );
  expect(await keeper.read(`/admin/payments/${order.id}`)).toContain("Stripe's fee $4.65");

  const consultant = await HttpClient.signedIn(site, await makeAdmin({ staffRole: "consultant" }));
  expect((await consultant.fetch("/admin/data/export/quickbooks")).status).toBe(403);
});
