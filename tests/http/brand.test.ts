import fs from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { setColours } from "~/domain/brand/change.server";
import { db } from "~/platform/db/client.server";
import { configure, makeAdmin } from "../../sandbox/samples/factories";
import { imageForm, logoSvg, plainImage } from "../../sandbox/samples/images";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";

const PAGE = "/admin/brand";
const BUNDLED = [
  "/favicon.ico",
  "/favicon.svg",
  "/apple-touch-icon.png",
  "/share.png",
  "/art/home.svg",
];

async function open() {
  const site = await freshSite();
  const visitor = new HttpClient(site);
  const html = async (path: string) => (await visitor.fetch(path)).text();
  const bytes = async (path: string) =>
    Buffer.from(await (await visitor.fetch(path)).arrayBuffer());
  async function changedFiles(): Promise<string[]> {
    const served = await Promise.all(BUNDLED.map(bytes));
    return BUNDLED.filter(
      (path, index) => !served[index]!.equals(fs.readFileSync(`public${path}`)),
    );
  }
  return {
    visitor,
    html,
    bytes,
    changedFiles,
    admin: await HttpClient.signedIn(site, await makeAdmin()),
  };
}

test("colours reach cached pages, refusals, artwork and icons, and can be reset", async () => {
  const { visitor, admin, html, bytes, changedFiles } = await open();
  expect(await html("/")).toContain('<html lang="en">');

  const refused = await admin.post(PAGE, { intent: "colours", accent: "bluish", dark: "navy" });
  expect(refused.status).toBe(400);
  expect(await refused.text()).toMatch(/value="bluish".*Accent colour must be a colour such as/s);

  // Without script, the picker has changed and its text field has not.
  const picked = {
    accent: "#d4f35b",
    accentPicked: "#1d3fb0",
    dark: "16, 24, 40",
    darkPicked: "#0c2420",
  };
  expect((await admin.post(PAGE, { intent: "colours", ...picked })).status).toBe(303);
  expect(await admin.read(PAGE)).toMatch(
    /The accent on dark surfaces You chose #1d3fb0 Shown as #\w{6}/,
  );
  for (const path of ["/", "/admin/login", "/consultant", "/no/such/page", "/invoice"]) {
    expect(await html(path), path).toMatch(
      /<html [^>]*--color-ink:#101828;.*--color-brand:#1d3fb0/,
    );
  }
  const art = await visitor.fetch(/\/art\/home\.svg\?v=\w+/.exec(await html("/"))![0]);
  expect(art.headers.get("Cache-Control")).toContain("immutable");
  expect(await art.text()).not.toMatch(/#0c2420|#d4f35b/);
  expect(await changedFiles()).toEqual(BUNDLED);
  expect(await sharp(await bytes("/apple-touch-icon.png")).metadata()).toMatchObject({
    width: 180,
  });

  await admin.post(PAGE, { intent: "reset", part: "colours" });
  expect(await html("/")).toContain('<html lang="en">');
  expect(await changedFiles()).toEqual([]);

  await setColours(SYSTEM, { accent: null, dark: "#200020" });
  await configure("maintenance", { enabled: true });
  expect(await html("/")).toMatch(/--color-ink:#200020.*Under Maintenance/s);
});

test("a logo, an icon and a share image are uploaded, served and reset", async () => {
  const { visitor, admin, html, bytes, changedFiles } = await open();
  const logo = { intent: "logo", alt: "Lakeside Studio" };
  expect(await textOf(await admin.post(PAGE, logo))).toContain("Choose an image file");
  const wrong = await admin.post(PAGE, imageForm(logo, "plain text"));
  expect(await wrong.text()).toMatch(/not an image.*value="Lakeside Studio"/s);
  const huge = await admin.post(PAGE, imageForm(logo, Buffer.alloc(11e6)));
  expect(await textOf(huge)).toContain("larger than the 10 MB limit");
  expect(await db.image.count()).toBe(0);

  const red = await plainImage(400, 300, "red").jpeg().toBuffer();
  for (const form of [
    imageForm(logo, logoSvg("black")),
    imageForm({ intent: "icon" }, red),
    imageForm({ intent: "share", alt: "Our door" }, red),
  ]) {
    expect((await admin.post(PAGE, form)).status).toBe(303);
  }
  const home = await html("/");
  const [tag, src] = /<img src="([^"]+)"[^>]*alt="Lakeside Studio"[^>]*>/.exec(home)!;
  expect(tag).toMatch(/ 200w, .*width="168" height="34" style="background:#ffffff/);
  expect(await html("/consultant")).toContain(tag);
  expect(Object.fromEntries((await visitor.fetch(src!)).headers)).toMatchObject({
    "content-type": "image/webp",
    "cache-control": "public, max-age=31536000, immutable",
  });
  expect((await visitor.fetch(src!.replace("800.webp", "9.webp"))).status).toBe(404);

  const share = /property="og:image" content="([^"]+)"/.exec(home)![1]!;
  expect(await sharp(await bytes(share)).metadata()).toMatchObject({ width: 1200, height: 630 });
  expect(home).toContain('property="og:image:alt" content="Our door"');
  expect(await changedFiles()).toEqual(BUNDLED.slice(0, 4));
  expect(await sharp((await bytes("/favicon.ico")).subarray(22)).metadata()).toMatchObject({
    width: 32,
  });

  for (const part of ["logo", "icon", "share"]) await admin.post(PAGE, { intent: "reset", part });
  expect(await html("/")).not.toContain("/images/");
  expect(await changedFiles()).toEqual([]);
  expect(await db.imageUse.count()).toBe(0);
});

test("a renamed site does not serve the default agency's share image", async () => {
  const { html, bytes, changedFiles } = await open();
  await configure("site", { name: "Lakeside Studio" });
  expect(await html("/")).toContain("Lakeside Studio");
  expect(await changedFiles()).toEqual(["/share.png"]);
  expect(await sharp(await bytes("/share.png")).metadata()).toMatchObject({
    width: 1200,
    height: 630,
  });
});
