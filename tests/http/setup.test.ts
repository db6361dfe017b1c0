import { expect, test } from "vitest";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { HttpClient } from "../../sandbox/site/http";
import { crawl } from "../support/crawl";
import { freshSite } from "../support/domain";
import { settingsForm } from "../support/settings-form";

const OWN = { ownWebsiteUrl: "www.example.org", ownContactUrl: "https://www.example.org/hello" };

async function siteWithOwner() {
  const site = await freshSite();
  const user = await makeAdmin();
  const owner = await HttpClient.signedIn(site, user);
  const save = (fields: Record<string, string>) =>
    owner.post("/admin/settings", settingsForm(fields));
  return { site, user, owner, save, visitor: new HttpClient(site) };
}

const placeOf = async (client: HttpClient, path: string) =>
  (await client.fetch(path)).headers.get("Location");

test("portal-only mode leaves no way to a marketing page, and can be switched off", async () => {
  const { site, save, visitor } = await siteWithOwner();
  const marketing = ["/about", "/services", "/services/logo-design", "/projects", "/contact"];
  expect((await visitor.fetch("/about")).status).toBe(200);
  await save({ websiteMode: "shop", ...OWN });
  // The fields of release 1.0 alone leave the mode as it is.
  await save({ siteName: "Larkfield" });

  const home = await visitor.fetch("/?payment=cancelled");
  expect([home.status, home.headers.get("Cache-Control")]).toEqual([302, "no-store"]);
  expect(home.headers.get("Location")).toBe("/consult?payment=cancelled");
  for (const path of marketing) expect((await visitor.fetch(path)).status, path).toBe(404);
  expect((await visitor.post("/contact", INQUIRY)).status).toBe(404);

  const { words, deadLinks, outsideLinks } = await crawl(site);
  expect(deadLinks).toEqual([]);
  expect([...outsideLinks]).toEqual(
    expect.arrayContaining(["https://www.example.org/", OWN.ownContactUrl]),
  );
  expect(words.get("/sitemap.xml")!.match(/(?<=:\d+)\/\w*/g)).toEqual([
    "/consult",
    "/terms",
    "/privacy",
  ]);

  await save({ websiteMode: "full" });
  for (const path of ["/", ...marketing])
    expect((await visitor.fetch(path)).status, path).toBe(200);
  expect(await (await visitor.fetch("/consult")).text()).not.toContain("example.org");
});

test("opening on sign-in, / leads each to their own place", async () => {
  const { site, owner, save, visitor } = await siteWithOwner();
  await save({ websiteMode: "sign-in" });
  expect(await placeOf(visitor, "/")).toBe("/login");
  expect(await placeOf(visitor, "/?payment=cancelled")).toBe("/consult?payment=cancelled");
  expect(await placeOf(owner, "/")).toBe("/admin");
  expect(await placeOf(await HttpClient.signedIn(site, await makeClient()), "/")).toBe(
    "/consultant",
  );
  expect(await (await visitor.fetch("/client/login")).text()).toContain(
    'href="mailto:hello@example.com"',
  );
});

test("what is not a web address is refused, and changes nothing", async () => {
  const { save, visitor } = await siteWithOwner();
  for (const ownContactUrl of ["/contact", "hello@example.org", "ftp://example.org", "my site"]) {
    const refused = await save({ websiteMode: "shop", ownContactUrl });
    expect(refused.status, ownContactUrl).toBe(400);
    expect(await refused.text()).toContain("Its contact page must be a web address");
  }
  expect((await visitor.fetch("/")).status).toBe(200);
});

test("the checklist's buttons say what they did", async () => {
  const { site, user, owner } = await siteWithOwner();
  const waive = (isWaived: string) =>
    owner.post("/admin?index", { intent: "waive", line: "stripe", isWaived });
  await waive("true");
  expect(await owner.read("/admin")).toMatch(/Undo Stripe/);
  await waive("false");
  expect(await owner.read("/admin")).toMatch(/Take No Cards Stripe/);

  site.mailbox.refusals.DATA = "554 Sender not verified";
  const refused = await owner.post("/admin/mail", { intent: "testMail" });
  expect(await refused.text()).toMatch(/Test Message Failed.*Sender not verified/s);
  site.mailbox.refusals = {};
  await owner.post("/admin?index", { intent: "testMail" });
  expect(await owner.read("/admin")).toContain(`Your mail server accepted it for ${user.email}`);
  expect(site.mailbox.received).toHaveLength(1);
});
