import { expect, test } from "vitest";
import { asPerson } from "~/domain/access/principal";
import { buyPlan } from "~/domain/shop/buy-plan.server";
import { reviewPlan } from "~/domain/shop/review-plan.server";
import { db } from "~/platform/db/client.server";
import { configure, makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { offerPlan } from "../../sandbox/samples/plans";
import { makeRetainer } from "../../sandbox/samples/retainers";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";

const PLANS = "/admin/retainers/plans";
const PAGE = "/consultant/retainers";
const TYPED = {
  name: "Care <b>",
  fee: "1,200",
  hours: "10",
  overageRate: "180",
  rolloverMonths: "2",
};

async function versionOn(browser: HttpClient, path: string): Promise<string> {
  return /name="version" value="([^"]+)"/.exec(await (await browser.fetch(path)).text())![1]!;
}

test("an owner's plan reaches the cached shop, and is bought only as it was shown", async () => {
  const site = await freshSite();
  await configure("billing", { offerInvoice: true });
  const user = await makeClient();
  const owner = await HttpClient.signedIn(site, await makeAdmin());
  const manager = await HttpClient.signedIn(site, user);
  const member = await HttpClient.signedIn(site, await makeColleague(user, "member"));
  const visitor = new HttpClient(site);
  expect(await visitor.read("/consult")).not.toContain("Monthly plans");
  expect(await manager.read("/consultant")).not.toContain("Retainer");

  const refused = await owner.post(`${PLANS}/new`, { intent: "add", ...TYPED, hours: "many" });
  expect(refused.status).toBe(400);
  expect(await refused.text()).toMatch(/Hours must be a length of time.*value="1,200"/s);
  await owner.post(`${PLANS}/new`, TYPED);
  expect(await visitor.read("/consult")).toMatch(
    /10 hours every month Care <b> \$1,200\.00 a month/,
  );
  expect(await manager.read("/consultant/quick-order")).toMatch(/Retainers.*Choose Care <b>/);
  expect(await member.read("/consult")).toContain("Ask your manager to buy this.");
  expect(await member.read("/consultant")).not.toContain("Retainer");

  const { id: plan } = await db.plan.findFirstOrThrow();
  const confirm = `/consultant/confirm-order?plan=${plan}`;
  const form = { intent: "plan", plan, method: "invoice" };
  const stale = { ...form, version: await versionOn(manager, confirm) };
  await owner.post(`${PLANS}/${plan}`, { intent: "save", ...TYPED, fee: "1300" });
  expect(await textOf(await manager.post(confirm, stale))).toMatch(
    /have changed.*each month \$1,300\.00/,
  );

  expect(await manager.read(confirm)).toContain("Order by Invoice");
  await manager.post(confirm, { ...form, version: await versionOn(manager, confirm) });
  expect(await manager.read(PAGE)).toContain("begins on the day that its payment arrives");
  expect(await manager.read(confirm)).toContain("You have already ordered this plan");

  await owner.post(PLANS, { intent: "withdraw", planId: plan });
  expect(await visitor.read("/consult")).not.toContain("Monthly plans");
  expect((await manager.post(confirm, stale)).headers.get("Location")).toBe("/consult");
  expect(await manager.read("/consult")).toContain("no longer offered");
  await owner.post(PLANS, { intent: "offer", planId: plan });
  expect(await visitor.read("/consult")).toContain("Monthly plans");

  expect(await db.retainer.count()).toBe(1);
});

test("staff match the payment of a lost order to its plan", async () => {
  const site = await freshSite();
  const user = await makeClient();
  const choice = { actor: asPerson(user), planId: await offerPlan(), testMode: false };
  const { version } = await reviewPlan(choice);
  await buyPlan({ ...choice, version, method: "stripe", shownRetainerIds: [] });
  const { checkoutSessionId } = await db.paymentAttempt.findFirstOrThrow();
  await db.order.deleteMany();
  await db.retainer.deleteMany();
  await site.stripe.pay(checkoutSessionId!);

  const owner = await HttpClient.signedIn(site, await makeAdmin());
  const match = `/admin/payments/unmatched/match/${(await db.payment.findFirstOrThrow()).id}`;
  expect(await owner.read(match)).toContain("Growth ($1,200.00 a month)");
  await owner.post(match, { intent: "plan", plan: choice.planId, client: user.email });
  expect(await db.retainer.findMany()).toMatchObject([{ isPending: false }]);
});

test("each role sees its share of a retainer, and only a manager cancels it", async () => {
  const site = await freshSite();
  const user = await makeClient();
  const retainerId = await makeRetainer(user);
  const manager = await HttpClient.signedIn(site, user);
  const billing = await HttpClient.signedIn(site, await makeColleague(user, "billing"));
  const member = await HttpClient.signedIn(site, await makeColleague(user, "member"));
  const stranger = await HttpClient.signedIn(site, await makeClient());

  for (const path of [PAGE, "/consultant"]) {
    const html = await (await member.fetch(path)).text();
    expect(html).toContain("10h 0m");
    expect(html).not.toMatch(/120000|18000|1,200|Cancel Retainer/);
  }
  const bill = await billing.read(`${PAGE}?cancel=1`);
  expect(bill).toMatch(/Next Bill.*Total \$1,200\.00 Paid by Invoice/);
  expect(bill).not.toContain("Cancel Retainer");

  const { renewsOn } = await db.retainer.findFirstOrThrow();
  const cancel = { intent: "cancel", retainerId, renewsOn };
  expect((await billing.post(PAGE, cancel)).status).toBe(403);
  expect((await stranger.post(PAGE, cancel)).status).toBe(404);
  expect((await stranger.fetch(`${PAGE}?retainer=${retainerId}`)).status).toBe(404);

  await manager.post(PAGE, cancel);
  expect(await manager.read(PAGE)).toMatch(/Ends on .*Keep Retainer/);
  expect(await textOf(await manager.post(`${PAGE}?cancel=1`, cancel))).toContain("already ends on");
  expect(
    await db.mail.count({ where: { subject: { startsWith: "A client has cancelled" } } }),
  ).toBe(1);
  await manager.post(PAGE, { ...cancel, intent: "keep" });
  expect(await manager.read(PAGE)).toContain("Renews on");
});
