import fs from "node:fs";
import { expect, test } from "vitest";
import { asPerson, asStaff } from "~/domain/access/principal";
import { categoryName, inquiryCategories } from "~/domain/leads/categories.server";
import { responsePromise } from "~/domain/leads/receive.server";
import { isReserved } from "~/domain/pages/addresses";
import {
  addPage,
  bringBackStartingPages,
  clearStartingPages,
  deletePage,
  movePage,
  setPageHidden,
} from "~/domain/pages/arrange.server";
import { editPage, RefusedEdit, restorePage } from "~/domain/pages/edit.server";
import { fromFormValues, toFormValues } from "~/domain/pages/form";
import { listPages, openEditor } from "~/domain/pages/panel.server";
import { parseProse } from "~/domain/pages/prose";
import { startingTexts } from "~/domain/pages/review.server";
import { SCHEMAS } from "~/domain/pages/schemas";
import { ARTWORK, startingPages } from "~/domain/pages/starting.server";
import { loadPages, movedTo, previewSite, publishedSite } from "~/domain/pages/store.server";
import { ticketCategories, ticketServiceName } from "~/domain/tickets/services.server";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { submitPage } from "../../sandbox/samples/page-form";
import { restorePagesAfterwards } from "../support/pages";

restorePagesAfterwards();

async function owner() {
  await freshDatabase();
  return asStaff(await makeAdmin());
}

async function refusalOf(edit: Promise<unknown>): Promise<RefusedEdit> {
  const error = await edit.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(RefusedEdit);
  return error as RefusedEdit;
}

test("every starting page comes back from its form unchanged, and can be published so", async () => {
  const actor = await owner();
  const before = publishedSite();
  for (const { id, kind, content } of startingPages()) {
    expect(fromFormValues(SCHEMAS[kind], toFormValues(SCHEMAS[kind], content), {}), id).toEqual(
      content,
    );
    await submitPage(actor, id, "publish");
  }
  expect(publishedSite()).toEqual(before);
  expect(JSON.stringify([before.pages, before.services])).not.toMatch(/\{\w+\}/);
  expect(startingTexts().filter(({ isUntouched }) => isUntouched)).toEqual([]);
});

test("the choice of drawings is all of the bundled artwork, and no route can be shadowed", () => {
  const files = fs.readdirSync("public/art", { recursive: true, encoding: "utf8" });
  expect([...ARTWORK.keys()].sort()).toEqual(
    files
      .filter((file) => file.endsWith(".svg"))
      .map((file) => `/art/${file}`)
      .sort(),
  );
  const segments = [...fs.readdirSync("app/routes"), ...fs.readdirSync("public")]
    .map((file) => /^(?:_site\.)?([a-z-]+)_?(?:\.(?!svg|png|ico)|$)/.exec(file)?.[1])
    .filter((segment) => segment !== undefined)
    .filter((segment) => segment !== "tsx");
  expect(segments).toContain("verify-email");
  expect(segments.filter((segment) => !isReserved(segment))).toEqual([]);
});

test("a draft is seen only in its preview, and publishing is audited and can be undone", async () => {
  const actor = await owner();
  const headline = () => publishedSite().pages.about.hero.headline;
  const before = publishedSite();
  await submitPage(actor, "about", "save", { "hero-headline": "First" });
  await loadPages();
  expect(publishedSite()).toBe(before);
  expect((await previewSite(actor, "about")).pages.about.hero.headline).toBe("First");
  const client = asPerson(await makeClient());
  await expect(previewSite(client, "about")).rejects.toThrow("does not allow");

  await submitPage(actor, "about", "publish");
  await submitPage(actor, "about", "publish", { "hero-headline": "Second" });
  expect(await db.auditEvent.count({ where: { action: "page.published" } })).toBe(2);
  const { revision, versions } = await openEditor(actor, "about");
  await restorePage({ actor, id: "about", revision, source: String(versions[1]!.id) });
  expect(headline()).toBe("Second");
  await submitPage(actor, "about", "publish");
  expect(headline()).toBe("First");

  const reset = { actor, id: "about", source: "starting" };
  await expect(restorePage({ ...reset, revision })).rejects.toThrow("nothing was replaced");
  await restorePage({ ...reset, revision: revision + 2 });
  await submitPage(actor, "about", "publish");
  expect(headline()).toBe("Thirty years in, and still curious");

  for (let count = 0; count < 18; count += 1)
    await submitPage(actor, "about", "publish", { "hero-headline": `No. ${count}` });
  expect(await db.sitePageVersion.count()).toBe(20);
});

test("a second tab is told what it would replace, and the replaced draft is kept", async () => {
  const actor = await owner();
  const { revision, values } = await openEditor(actor, "home");
  await submitPage(actor, "home", "save", { "hero-headline": "Theirs" });
  const mine = {
    actor,
    id: "home",
    step: "save",
    values: { ...values, "page-hero-emphasis": "mine" },
  };
  const refusal = await refusalOf(editPage({ ...mine, revision }));
  expect(refusal.problems["page-hero-headline"]).toContain('reads "Theirs"');
  expect(refusal.values).toMatchObject({
    "page-hero-emphasis": "mine",
    revision: "1",
    replaces: "on",
  });

  await editPage({ ...mine, revision: 1, replaces: true });
  expect((await db.sitePageVersion.findFirstOrThrow()).content).toContain("Theirs");
});

test("a list's buttons keep what was typed, and what is emptied disappears", async () => {
  const actor = await owner();
  expect(await submitPage(actor, "company", "add:page-stats", { place: "Chicago" })).toBe(
    "page-stats-4",
  );
  await submitPage(actor, "company", "up:page-stats:4", {
    "stats-4-value": "7",
    "stats-4-label": "Partners",
  });
  await submitPage(actor, "company", "remove:page-stats:4");
  await expect(submitPage(actor, "company", "remove:page-stats:9")).rejects.toThrow("not found");
  await submitPage(actor, "company", "publish", {
    years: "12",
    projects: "",
    founded: "",
    "stats-2-value": "",
    responseTime: "two days",
  });
  await submitPage(actor, "home", "publish", { "technology-isHidden": "on", "process-steps": "0" });

  const { company, home, about, frame } = publishedSite().pages;
  expect(company.stats).toEqual([
    { value: "12+", label: "Years in business" },
    { value: "7", label: "Partners" },
  ]);
  expect(home).toMatchObject({
    technology: null,
    process: null,
    experience: { eyebrow: "12 years of experience" },
  });
  expect(about.hero.lede).toContain("A small Chicago agency");
  expect(frame.tagline).toBe("");
  expect(home.seo.description).toBe("Get a free quote, or buy expert time by the minute.");
  expect(responsePromise()).toContain("within two days");
  expect(JSON.stringify(publishedSite().pages)).not.toMatch(
    /1994|Carolina|30\+|30 years|500|Thirty|decades/,
  );
});

test("pasted text becomes paragraphs, lists and safe links, and nothing else", async () => {
  const actor = await owner();
  const id = await addPage({ actor, kind: "text", name: "Café FAQ" });
  const field = "sections-0-paragraphs";
  const refusal = await refusalOf(
    submitPage(actor, id, "save", { [field]: "[x](javascript:alert)" }),
  );
  expect(refusal.problems[`page-${field}`]).toContain("must start with https://");
  const pasted =
    "“Hi”\u00a0<b>\r\n\uf0b7\tOne\v•\t[Two](/contact)\r\n\r\n1.\tA\r\n2.\tSee https://example.com/a.\r\n7. Alone";
  await submitPage(actor, id, "publish", { [field]: pasted });
  const link = { text: "https://example.com/a", href: "https://example.com/a" };
  expect(publishedSite().texts).toMatchObject([{ path: "/cafe-faq" }]);
  expect(publishedSite().texts[0]!.sections[0]!.paragraphs).toEqual([
    { kind: "paragraph", spans: ["“Hi” <b>"] },
    { kind: "bullets", items: [["One"], [{ text: "Two", href: "/contact" }]] },
    { kind: "numbers", items: [["A"], ["See ", link, "."]] },
    { kind: "paragraph", spans: ["7. Alone"] },
  ]);
  const unsafe = "[a](//example.com) [b](/\\example.com) [c](data:text/html,x)";
  expect(parseProse([unsafe])).toEqual([{ kind: "paragraph", spans: [unsafe] }]);
});

test.each([
  [
    "[Mercury](https://example.com/Mercury_(planet))",
    "Mercury",
    "https://example.com/Mercury_(planet)",
  ],
  ["[The guide [PDF]](/guide)", "The guide [PDF]", "/guide"],
  ["https://example.com/a_(b)", "https://example.com/a_(b)", "https://example.com/a_(b)"],
  ["https://example.com/?a[]=1", "https://example.com/?a[]=1", "https://example.com/?a[]=1"],
  ["https://example.com/a", "https://example.com/a", "https://example.com/a"],
])("the link %s keeps its own brackets, and not those around it", (link, text, href) => {
  expect(parseProse([`(See ${link}).`])).toEqual([
    { kind: "paragraph", spans: ["(See ", { text, href }, ")."] },
  ]);
});

test("former addresses lead straight to the page, and a taken or reserved one is refused", async () => {
  const actor = await owner();
  const moveTo = (slug: string) => submitPage(actor, "e-commerce", "publish", { slug });
  await moveTo("Shops");
  await moveTo("/services/stores/");
  expect(["/services/e-commerce", "/services/shops"].map(movedTo)).toEqual([
    "/services/stores",
    "/services/stores",
  ]);
  await moveTo("e-commerce");
  expect(["/services/e-commerce", "/services/stores"].map(movedTo)).toEqual([
    undefined,
    "/services/e-commerce",
  ]);
  expect((await refusalOf(moveTo("logo-design"))).problems["page-slug"]).toContain(
    'taken by "Logo Design"',
  );
  await setPageHidden({ actor, id: "e-commerce", isHidden: true });
  expect(movedTo("/services/stores")).toBeUndefined();

  const id = await addPage({ actor, kind: "text", name: "Admin" });
  expect((await openEditor(actor, id)).address).toBe("/admin-2");
  expect(
    (await refusalOf(submitPage(actor, id, "save", { slug: "login" }))).problems["page-slug"],
  ).toContain("The site itself uses /login");
});

test("menus and categories follow the pages, and old tickets and leads keep their names", async () => {
  const actor = await owner();
  await submitPage(actor, "logo-design", "publish", { name: "Marks" });
  expect(await clearStartingPages(actor)).toBe(26);
  expect(publishedSite().frame.menu).toMatchObject([
    { id: "creative-services", links: [{ label: "Marks" }] },
  ]);

  const id = await addPage({ actor, kind: "service", name: "Tax Advice" });
  expect((await refusalOf(submitPage(actor, id, "publish"))).problems).toEqual({
    "page-hero-headline": "Headline is required",
  });
  await submitPage(actor, id, "publish", { "hero-headline": "Pay less" });
  await deletePage({ actor, id: "creative-services", revision: 0 });
  await movePage({ actor, id, direction: "up" });
  expect(inquiryCategories()).toEqual([
    { id: "services", name: "Services", services: ["Tax Advice", "Marks"] },
  ]);
  expect(ticketCategories().map(({ label }) => label)).toEqual(["Services", "Support & Other"]);

  await deletePage({ actor, id: "logo-design", revision: 1 });
  await setPageHidden({ actor, id, isHidden: true });
  expect(publishedSite().paths).toEqual([
    "/",
    "/about",
    "/consult",
    "/contact",
    "/terms",
    "/privacy",
  ]);
  expect(inquiryCategories()).toMatchObject([{ name: "General Inquiry" }]);
  expect(["logo-design", "e-commerce", id].map(ticketServiceName)).toEqual([
    "Marks",
    "E-commerce Development",
    "Tax Advice",
  ]);
  expect(categoryName("crm-solutions")).toBe("CRM Solutions");
  await expect(setPageHidden({ actor, id: "home", isHidden: true })).rejects.toThrow(
    "cannot be hidden",
  );

  expect(await bringBackStartingPages(actor)).toBe(28);
  expect(publishedSite().services).toEqual([]);
  expect((await listPages(actor)).returnableCount).toBe(0);
});

test("content of another release, or damaged, still opens, and another process's is picked up", async () => {
  await freshDatabase();
  const published = JSON.stringify({
    hero: { headline: "Kept", lede: 7, gone: "x" },
    story: { paragraphs: "One line" },
    values: { points: [null, { title: "T" }] },
  });
  await db.sitePage.createMany({
    data: [
      { id: "about", kind: "about", position: 3, published, stamp: "a" },
      { id: "home", kind: "home", position: 2, published: "{broken", stamp: "b" },
      { id: "later", kind: "blog", position: 1000, published: "{}", stamp: "c" },
    ],
  });
  await loadPages();
  const { about, home } = publishedSite().pages;
  expect(about.hero).toMatchObject({ headline: "Kept", lede: expect.stringContaining("A small") });
  expect(about.hero).not.toHaveProperty("gone");
  expect(about.story!.paragraphs).toEqual([{ kind: "paragraph", spans: ["One line"] }]);
  expect(about.values!.points).toEqual([{ title: "T", text: "" }]);
  expect(home.hero.headline).toBe("Digital work that’s worth");
});

test("deleting a group or bringing it back neither shows nor hides its pages", async () => {
  const actor = await owner();
  const isSeen = (slug: string) => publishedSite().paths.includes(`/services/${slug}`);
  await setPageHidden({ actor, id: "crm-solutions", isHidden: true });
  for (const id of ["crm-solutions", "creative-services"])
    await deletePage({ actor, id, revision: 0 });
  expect(["custom-crm", "logo-design"].map(isSeen)).toEqual([false, true]);
  expect(await bringBackStartingPages(actor)).toBe(1);
  expect(["custom-crm", "logo-design"].map(isSeen)).toEqual([false, true]);
});

test("a page keeps its address against another's restored draft, and a draft needs one", async () => {
  const actor = await owner();
  await submitPage(actor, "e-commerce", "publish", { slug: "shops" });
  await submitPage(actor, "logo-design", "publish", { slug: "e-commerce" });
  await restorePage({ actor, id: "e-commerce", revision: 1, source: "starting" });
  await submitPage(actor, "logo-design", "publish", { name: "Marks" });
  expect((await refusalOf(submitPage(actor, "e-commerce", "publish"))).problems).toEqual({
    "page-slug": expect.stringContaining('taken by "Marks"'),
  });
  const emptied = submitPage(actor, "logo-design", "preview", { slug: "" });
  expect((await refusalOf(emptied)).problems).toEqual({ "page-slug": "Address is required" });
});

test("a removed item's unpublished words can be restored", async () => {
  const actor = await owner();
  await submitPage(actor, "terms", "remove:page-sections:1");
  expect(await db.sitePageVersion.count()).toBe(0);
  await submitPage(actor, "terms", "remove:page-sections:1", { "sections-1-paragraphs": "Mine" });
  const { revision, versions } = await openEditor(actor, "terms");
  await restorePage({ actor, id: "terms", revision, source: String(versions[0]!.id) });
  expect((await openEditor(actor, "terms")).values["page-sections-1-paragraphs"]).toBe("Mine");
});

test("a drawing does not inherit the description of the upload that it replaces", async () => {
  const actor = await owner();
  const id = `${"a".repeat(24)}-900x450`;
  await db.image.create({ data: { id, touchedAt: new Date() } });
  await submitPage(actor, "about", "save", { "hero-image": id, "hero-imageAlt": "Our office" });
  await submitPage(actor, "about", "publish", { "hero-image": "/art/contact.svg" });
  expect(publishedSite().pages.about.hero.imageAlt).toBe(ARTWORK.get("/art/contact.svg"));
});
