import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { SERVICE_PAGES } from "~/content/services";
import { db } from "~/platform/db/client.server";
import { telHref } from "~/web/shared/urls";
import { configure, setRates } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { PUBLIC_PATHS } from "../support/public-paths";

const APP_URL = "https://agency.example.com";
const AWKWARD_NAME = "Smith & </script><script>alert(1)</script>";
const SCRIPT_BUDGET_BYTES = 110_000;

let site: Site;
const pages = new Map<string, string>();

function get(path: string): Promise<Response> {
  return new HttpClient(site).fetch(path);
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, captured]) => captured!);
}

function structuredData(path: string): unknown[] {
  const blocks = captures(
    pages.get(path)!,
    /<script type="application\/ld\+json">(.*?)<\/script>/gs,
  );
  return blocks.map((block) => JSON.parse(block));
}

beforeAll(async () => {
  site = await startSite({
    env: { APP_URL, CLIENT_IP_HEADER: "X-Forwarded-For" },
    async prepare() {
      await configure("site", { name: AWKWARD_NAME });
      await setRates({ "crm-solutions": 17_550 });
    },
  });
  for (const path of PUBLIC_PATHS) pages.set(path, await (await get(path)).text());
});

afterAll(() => site.close());

test("every link, anchor and image on the public pages leads somewhere on this site", async () => {
  const html = [...pages.values()].join();
  const targets = new Set(captures(html, /<(?:a|img|link)\b[^>]*? (?:href|src)="([^"]*)"/g));
  expect(targets.size).toBeGreaterThan(80);
  for (const target of targets) {
    if (/^(tel:|mailto:|#)/.test(target)) continue;
    const [path = "", anchor] = target.replace(APP_URL, "").replaceAll("&amp;", "&").split("#");
    expect(path).toMatch(/^\/(?!\/)/);
    const response = await get(path);
    const body = await response.text();
    expect(response.status, target).toBe(200);
    if (anchor) expect(body).toContain(`id="${anchor}"`);
  }
});

test("each page has its own title and description, one heading and a canonical address", () => {
  const html = [...pages.values()].join();
  for (const pattern of [/<title>(.+?)<\/title>/g, /name="description" content="(.+?)"/g]) {
    expect(new Set(captures(html, pattern)).size).toBe(PUBLIC_PATHS.length);
  }
  for (const [path, page] of pages) {
    expect(page.match(/<h1\b/g), path).toHaveLength(1);
    expect(captures(page, /rel="canonical" href="(.+?)"/g)).toEqual([APP_URL + path]);
    expect(captures(page, /property="og:image" content="(.+?)\/[^/"]+"/g)[0]).toContain(APP_URL);
    expect(page, path).toMatch(/name="keywords" content="\w/);
    expect(page, path).not.toContain("noindex");
  }
});

test("icons are whole drawings that a screen reader skips, as images too", () => {
  const page = pages.get("/services/custom-websites")!;
  const icons = captures(page, /(<svg [^>]*viewBox="0 0 24 24".*?<\/svg>)/g);
  const images = captures(page, /data:image\/svg\+xml;base64,([\w+/=]+)/g).map(atob);
  expect(Math.min(icons.length, images.length)).toBeGreaterThan(0);
  for (const icon of [...icons, ...images]) {
    expect(icon).toMatch(/^<svg xmlns=.* aria-hidden="true".*><(path|circle|rect|ellipse) /);
    // Lucide's own components, which are slower, add this class.
    expect(icon).not.toContain("lucide");
  }
});

test("the menus and the footer mark the service whose page is open", async () => {
  for (const path of ["/services/custom-websites", "/Services/Custom-Websites/"]) {
    const page = await (await get(path)).text();
    const marked = captures(page, /<a aria-current="page"[^>]* href="(\/services\/[^"]+)"/g);
    expect(marked, path).toEqual(Array(3).fill("/services/custom-websites"));
  }
});

test("no two service pages share a picture or a sentence", () => {
  const parts = SERVICE_PAGES.flatMap(({ hero, feature, benefits, closing }) => [
    hero!.image,
    hero!.headline,
    hero!.lede,
    ...feature!.paragraphs!,
    ...benefits!.map(({ text }) => text),
    closing,
  ]);
  expect(SERVICE_PAGES).toHaveLength(20);
  expect(new Set(parts).size).toBe(parts.length);
});

test("structured data shows the current rates, and a setting cannot break out of it", () => {
  expect([...pages.values()].join()).not.toContain("<script>alert(1)");
  expect(structuredData("/services/e-commerce")).toMatchObject([
    {
      "@type": "Service",
      name: "E-commerce Development",
      provider: { "@type": "Organization", name: AWKWARD_NAME },
      areaServed: { name: "United States" },
      hasOfferCatalog: {
        itemListElement: [
          "Responsive Web Design",
          "SEO Optimization",
          "Performance Optimization",
        ].map((name) => ({ itemOffered: { name } })),
      },
    },
  ]);
  const offers = ["150.00", "199.80", "175.50", "300.00"].map((price) => ({
    price,
    priceCurrency: "USD",
  }));
  expect(structuredData("/consult")).toMatchObject([{ offers }]);
  expect(pages.get("/")).toContain("$175.50");
});

test("the sitemap lists the public pages, and robots.txt keeps crawlers out of the rest", async () => {
  const sitemap = await (await get("/sitemap.xml")).text();
  expect(captures(sitemap, /<loc>(.+?)<\/loc>/g)).toEqual(
    PUBLIC_PATHS.map((path) => APP_URL + path),
  );

  const robots = await (await get("/robots.txt")).text();
  const disallowed = captures(robots, /^Disallow: (.+)$/gm);
  expect(robots).toContain(`Sitemap: ${APP_URL}/sitemap.xml`);
  expect(disallowed).toEqual(expect.arrayContaining(["/admin", "/consultant"]));
  expect(
    PUBLIC_PATHS.filter((path) => disallowed.some((prefix) => path.startsWith(prefix))),
  ).toEqual([]);
});

test("an unknown address is a 404 that offers ways on and is not indexed", async () => {
  for (const path of ["/nowhere/at/all", "/services/plumbing", "/services/constructor"]) {
    const response = await get(path);
    const html = await response.text();
    expect(response.status, path).toBe(404);
    expect(html).toContain("Were you looking for one of these?");
    expect(html).toContain('content="noindex"');
  }
  expect((await new HttpClient(site).post("/nowhere")).status).toBe(404);
});

test("no marketing page loads more than 110 kB of gzipped script", async () => {
  const sizes = new Map<string, number>();
  for (const [path, html] of pages) {
    const scripts = new Set(captures(html, /"(\/assets\/[^"]+\.js)"/g));
    let total = 0;
    for (const script of scripts) {
      if (!sizes.has(script)) sizes.set(script, gzipSync(await (await get(script)).text()).length);
      total += sizes.get(script)!;
    }
    expect(total, `${path} must count React at least`).toBeGreaterThan(50_000);
    expect.soft(total, path).toBeLessThanOrEqual(SCRIPT_BUDGET_BYTES);
  }
});

test("a public page's script lists none of the admin panel's routes", async () => {
  const [manifest] = captures(pages.get("/")!, /import "([^"]*manifest[^"]*)"/g);
  const script = await (await get(manifest!)).text();
  expect(script).toContain('"routes/admin_.login"');
  expect(script).not.toMatch(/"routes\/admin[".]/);
});

test.each([
  ["(919) 555-0100", "tel:9195550100"],
  ["+1 919.555.0100 ext. 12", "tel:+19195550100;ext=12"],
  ["+44 (0)20 7946 0000 x3", "tel:+442079460000;ext=3"],
])("the number %s dials as %s", (phone, href) => {
  expect(telHref(phone)).toBe(href);
});

test("case 15: a honeypot goes to spam, a burst is slowed, and another visitor gets through", async () => {
  function post(address: string, fields: Record<string, string>): Promise<Response> {
    return new HttpClient(site).post(
      "/contact",
      { ...INQUIRY, ...fields },
      { "X-Forwarded-For": address },
    );
  }

  const trapped = await post("203.0.113.7", {
    email: "bot@example.com",
    website: "https://pills.example",
  });
  expect(trapped.status).toBe(303);
  expect(await db.lead.findMany()).toMatchObject([{ email: "bot@example.com", status: "spam" }]);

  const burst: Response[] = [];
  for (let count = 0; count < 35; count += 1) {
    burst.push(
      await post("203.0.113.7", { email: `bot-${count}@example.com`, message: "Keep this" }),
    );
  }
  expect(burst.map(({ status }) => status)).toEqual([
    ...Array(29).fill(303),
    ...Array(6).fill(429),
  ]);
  expect(await textOf(burst.at(-1)!)).toMatch(/Too many attempts.*Keep this/);

  expect((await post("203.0.113.8", {})).status).toBe(303);
  expect(await db.lead.findFirst({ where: { email: INQUIRY.email } })).toMatchObject({
    status: "new",
  });
});
