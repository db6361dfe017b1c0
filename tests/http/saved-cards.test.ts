import { expect, test } from "vitest";
import { chargeCards } from "~/domain/cards/charge.server";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { makeRetainer } from "../../sandbox/samples/retainers";
import { HttpClient } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { linkTokenOf } from "../support/invoicing";

const CARD = "/consultant/retainers/card";

test("a manager saves and removes a card without script, and each page tells of its decline", async () => {
  const site = await freshSite();
  const user = await makeClient();
  const manager = await HttpClient.signedIn(site, user);
  await manager.post(CARD, { intent: "save" });
  expect(await manager.read("/consultant")).toContain("You have no retainer");

  await makeRetainer(user);
  const { id: orderId } = await db.order.findFirstOrThrow({ where: { clientId: user.clientId } });
  const billing = await HttpClient.signedIn(site, await makeColleague(user, "billing"));
  expect((await billing.post(CARD, { intent: "save" })).status).toBe(403);

  const stripePage = (await manager.post(CARD, { intent: "save" })).headers.get("Location")!;
  const body = new URLSearchParams({ action: "declines" });
  const saved = await fetch(stripePage, { method: "POST", body, redirect: "manual" });
  const wayBack = saved.headers.get("Location")!;
  expect((await manager.fetch(wayBack)).headers.get("Location")).toBe("/consultant/retainers");
  expect(await manager.read("/consultant")).toContain("Card Saved");

  await chargeCards();
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  await expect
    .poll(() => admin.read(`/admin/payments/${orderId}`))
    .toContain("Declined: insufficient funds");
  for (const page of [
    `/consultant/billing/${orderId}`,
    `/invoice?token=${await linkTokenOf(orderId)}`,
  ]) {
    expect(await manager.read(page)).toMatch(/could not charge your Visa ending in 0341.* Pay /);
  }

  await manager.post(CARD, { intent: "remove", cardId: "pm_earlier" });
  expect(await manager.read("/consultant")).toContain("nothing was removed");
  const { paymentMethodId: cardId } = await db.savedCard.findFirstOrThrow();
  await manager.post(CARD, { intent: "remove", cardId });
  expect(await manager.read("/consultant")).toContain("Card Removed");
  await manager.fetch(wayBack);
  expect(await manager.read("/consultant")).toContain("replaced or removed");
  expect(await db.savedCard.count()).toBe(0);
});
