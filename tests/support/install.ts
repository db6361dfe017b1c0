import fs from "node:fs";
import path from "node:path";
import * as tar from "tar";
import { expect } from "vitest";
import { PASSWORD } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";

export const manifest = JSON.parse(fs.readFileSync("package.json", "utf8"));

/** Offers better-sqlite3 the binary that this checkout has, which spares minutes of compiling. */
export function offerCompiledSqlite(folder: string): Record<string, string> {
  const version = manifest.dependencies["better-sqlite3"];
  const platform = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const file = path.join(folder, `better-sqlite3-v${version}-${platform}.tar.gz`);
  const options = { file, cwd: "node_modules/better-sqlite3", gzip: true, sync: true } as const;
  tar.create(options, ["build/Release/better_sqlite3.node"]);
  return { npm_config_better_sqlite3_local_prebuilds: folder };
}

/** A new client signs up, pays for two hours at Stripe, and gets them with a receipt. */
export async function buyTwoHours(site: { url: string }, stripe: StripeStandIn): Promise<void> {
  stripe.webhookUrl = `${site.url}/webhooks/stripe`;
  const buyer = new HttpClient(site);
  const person = { firstName: "Test", lastName: "Buyer", email: "buyer@example.com" };
  expect((await buyer.post("/signup", { ...person, password: PASSWORD })).status).toBe(303);
  const order = await buyer.post("/consult", { service: "web-development", product: "hours-2" });
  const [sessionId] = stripe.sessions.keys();
  expect(order.headers.get("Location")).toContain(sessionId);
  expect(await buyer.read("/consultant")).not.toContain("2h 0m");

  await stripe.pay(sessionId!);
  expect(await buyer.read("/consultant")).toContain("2h 0m");
  expect(await buyer.read("/consultant/billing")).toContain("Receipt R-00001");
  const billing = await (await buyer.fetch("/consultant/billing")).text();
  const [, receipt] = /href="([^"]+\/documents\/[^"]+)"/.exec(billing)!;
  expect(await (await buyer.fetch(receipt!)).text()).toMatch(/^%PDF/);
}
