import sharp from "sharp";
import { expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";

const PAGES = "/admin/pages";

async function open() {
  const site = await freshSite();
  const owner = await HttpClient.signedIn(site, await makeAdmin());
  async function edit(id: string, step: string, fields: Record<string, string | File> = {}) {
    const row = await db.sitePage.findUnique({ where: { id } });
    const body = new FormData();
    for (const [name, value] of Object.entries({
      intent: "edit",
      step,
      revision: String(row?.revision ?? 0),
      ...fields,
    }))
      body.set(name, value);
    return owner.post(`${PAGES}/${id}`, body);
  }
  return { site, owner, edit, visitor: new HttpClient(site) };
}

test("a text page goes from draft to preview to the cached site, moves, and is deleted", async () => {
  const { site, owner, edit, visitor } = await open();
  expect(await visitor.read("/")).not.toContain("Imprint");
  await owner.post(PAGES, { intent: "add", kind: "text", name: "Imprint" });
  const typed = { "page-heading": "Who </script><i>we</i> are", "page-isInHeader": "on" };
  const preview = (await edit("imprint", "preview", typed)).headers.get("Location")!;
  const seen = await owner.fetch(preview);
  expect(seen.headers.get("Cache-Control")).toBe("no-store");
  expect(await seen.text()).toMatch(
    /content="noindex".*Who &lt;\/script&gt;.*Visitors do not see this draft/s,
  );
  for (const other of [visitor, await HttpClient.signedIn(site, await makeClient())]) {
    for (const query of ["", "&_data=root", "&_data=routes%2F_site.%24"]) {
      expect(await (await other.fetch(preview + query)).text()).not.toContain("Imprint");
    }
  }

  await edit("imprint", "publish", typed);
  expect(await visitor.read("/")).toContain("Projects Imprint Consult");
  const page = await visitor.fetch("/imprint");
  expect(page.headers.get("ETag")).toBeTruthy();
  expect(await page.text()).not.toContain("<i>");

  const refused = await edit("imprint", "publish", {
    "page-slug": "about",
    "page-lede": "Keep this",
  });
  expect(refused.status).toBe(400);
  expect(await textOf(refused)).toMatch(/The site itself uses \/about.*Keep this/);
  await edit("imprint", "publish", { "page-slug": "legal" });
  const moved = await visitor.fetch("/imprint");
  expect([moved.status, moved.headers.get("Location")]).toEqual([301, "/legal"]);
  expect(await visitor.read("/sitemap.xml")).toMatch(/\/privacy \S+\/legal $/);
  await edit("imprint", "publish", { "page-slug": "client-stories" });
  expect(await (await visitor.fetch("/robots.txt")).text()).toContain("Allow: /client-stories\n");

  const { id: source } = await db.sitePageVersion.findFirstOrThrow();
  await owner.post(`${PAGES}/imprint`, {
    intent: "restore",
    revision: "4",
    source: String(source),
  });
  expect(await owner.read(`${PAGES}/imprint`)).toContain("That text is now the draft");
  await owner.post(`${PAGES}/imprint`, { intent: "delete", revision: "5" });
  expect((await visitor.fetch("/client-stories")).status).toBe(404);
});

test("an upload needs a description and outlasts the refusal, and a wrong file keeps the text", async () => {
  const { edit, visitor } = await open();
  const wrong = await edit("about", "save", {
    "page-hero-image-upload": new File(["Dear"], "a.png"),
    "page-hero-lede": "Keep this",
  });
  expect(wrong.status).toBe(400);
  expect(await wrong.text()).toMatch(
    /page-hero-image-upload-error.*Keep this|Keep this.*page-hero-image-upload-error/s,
  );

  const png = await sharp({ create: { width: 900, height: 450, channels: 3, background: "teal" } })
    .png()
    .toBuffer();
  const undescribed = await edit("about", "publish", {
    "page-hero-image-upload": new File([new Uint8Array(png)], "office.png"),
  });
  const { id } = await db.image.findFirstOrThrow();
  expect(await undescribed.text()).toMatch(
    new RegExp(`Describe your picture.*checked="" value="${id}"`, "s"),
  );

  await edit("about", "publish", { "page-hero-image": id, "page-hero-imageAlt": "Our office" });
  expect(await (await visitor.fetch("/about")).text()).toMatch(
    /400\.webp 400w[^>]*alt="Our office"/,
  );
  expect(await db.imageUse.count()).toBe(2);
});

test("with the starting pages cleared and others hidden, every link still leads somewhere", async () => {
  const { owner, visitor } = await open();
  await owner.post(PAGES, { intent: "move", id: "e-commerce", direction: "up" });
  expect(await visitor.read("/")).toContain("E-commerce Development Custom Website Design");
  await owner.post(PAGES, { intent: "clear" });
  expect(
    (
      await visitor.post("/contact", {
        ...INQUIRY,
        serviceCategory: "general",
        specificService: "",
      })
    ).status,
  ).toBe(303);
  expect(await owner.read("/admin/leads")).toContain("General Inquiry");
  for (const id of ["about", "contact", "privacy"]) await owner.post(PAGES, { intent: "hide", id });

  for (const path of ["/", "/consult", "/terms", "/about", "/client/login"]) {
    const html = await (await visitor.fetch(path)).text();
    expect(html, path).not.toMatch(/href="\/(about|contact|privacy|projects|services)/);
  }
  expect((await visitor.fetch("/contact")).status).toBe(404);
  await owner.post(PAGES, { intent: "show", id: "contact" });
  await owner.post(`${PAGES}/about`, { intent: "show" });
  await owner.post(PAGES, { intent: "bring-back" });
  expect(await visitor.read("/")).toContain("About Consult Contact");
  expect(await owner.read(PAGES)).toContain("Logo Design Hidden");
});
