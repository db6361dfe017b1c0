import { expect, test } from "vitest";
import { DAY_MS, fromNow, HOUR_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { buy, checkout, makeAdmin, makeClient, order } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import type { Site } from "../../sandbox/site/site";
import { sharedSite } from "../support/domain";
import { book } from "../support/sessions";

let site: Site;
sharedSite((shared) => (site = shared));

test("forms that differ only in their query string are not taken for a repeat", async () => {
  const client = await makeClient();
  await buy(client, "hours-1");
  const browser = await HttpClient.signedIn(site, client);
  for (const days of [3, 4]) {
    const sessionId = await book(client, 30, fromNow(days * DAY_MS));
    await browser.post(`/consultant/book/cancel?session=${sessionId}`, { formKey: "one" });
  }
  const where = { clientId: client.id, status: "cancelled" } as const;
  expect(await db.consultingSession.count({ where })).toBe(2);
});

test("a page that reloads its own data does not keep an idle sign-in alive", async () => {
  const client = await makeClient();
  const browser = await HttpClient.signedIn(site, client);
  const where = { userId: client.id };
  const lastSeenAt = fromNow(-HOUR_MS);
  const page = `${site.url}/consultant/billing?status=open`;
  async function countsAsActivity(url: string, headers: Record<string, string>): Promise<boolean> {
    await db.signIn.updateMany({ where, data: { lastSeenAt } });
    expect((await browser.fetch(url, { headers })).status).toBe(200);
    return (await db.signIn.findFirstOrThrow({ where })).lastSeenAt > lastSeenAt;
  }
  const data = `${page}&_data=root`;
  expect(await countsAsActivity(data, { Referer: page })).toBe(false);
  expect(await countsAsActivity(data, { Referer: `${site.url}/consultant/billing` })).toBe(true);
  expect(await countsAsActivity(page, { Referer: page, Accept: "text/html" })).toBe(true);
});

test("an admin who still owes two-factor set-up reaches no client's payment", async () => {
  const orderId = await order(await makeClient(), "hours-1");
  const returnPath = `/payment-success?session_id=${await checkout(orderId)}`;
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  await admin.post("/admin/settings/two-factor", { required: "on" });
  expect((await admin.post(`/consultant/billing/${orderId}/pay`)).status).toBe(404);
  expect(await admin.read(returnPath)).toContain("could not find this payment");
});
