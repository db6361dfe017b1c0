import fs from "node:fs/promises";
import { createRequire } from "node:module";
import { expect, type Locator, type Page, test as base } from "@playwright/test";
import type Axe from "axe-core";
import { HttpClient } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { borrowSite, closeSharedSite, returnSite } from "./shared-site";

const AXE_FILE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
const WCAG_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

interface Fixtures {
  /** Set with `test.use({ siteEnv })`, for a server of the test's own. */
  siteEnv: Record<string, string> | undefined;
  site: Site;
  /** Signs the test's own page in, without going through the form. */
  signIn: (user: { email: string }) => Promise<void>;
  /** A page in another browser, signed in as `user` if one is given. */
  openBrowser: (user?: { email: string }) => Promise<Page>;
}

async function signInPage(site: Site, page: Page, user: { email: string }): Promise<void> {
  const { cookieHeader } = await HttpClient.signedIn(site, user);
  const [name = "", value = ""] = cookieHeader.split("=");
  await page.context().addCookies([{ name, value, url: site.url, httpOnly: true }]);
}

/** With script on, `goto` and `reload` also wait for it, so that each mode tests its own path. */
function awaitHydration(page: Page, javaScriptEnabled: boolean): Page {
  if (!javaScriptEnabled) return page;
  const goto = page.goto.bind(page);
  const reload = page.reload.bind(page);
  async function whenReady<Result>(navigation: Promise<Result>): Promise<Result> {
    const response = await navigation;
    if (await page.locator(".skip-link").count()) await hydrated(page);
    return response;
  }
  page.goto = (...args) => whenReady(goto(...args));
  page.reload = (...args) => whenReady(reload(...args));
  return page;
}

export async function hydrated(page: Page): Promise<void> {
  await page.locator("html[data-hydrated]").waitFor({ state: "attached" });
}

/**
 * Every test gets an empty site, and runs with JavaScript on and off. Tag one `@js` or `@nojs` to
 * keep it to one mode.
 */
export const test = base.extend<Fixtures, { sharedSite: undefined }>({
  sharedSite: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it
    async ({}, provide) => {
      await provide(undefined);
      await closeSharedSite();
    },
    { scope: "worker", auto: true },
  ],
  siteEnv: [undefined, { option: true }],
  site: async ({ siteEnv }, provide, testInfo) => {
    const site = await (siteEnv ? startSite({ env: siteEnv }) : borrowSite());
    await provide(site);
    const hasPassed = testInfo.status === testInfo.expectedStatus;
    if (!hasPassed) console.log(site.server.output().slice(-3000));
    await (siteEnv ? site.close() : returnSite(site, hasPassed));
  },
  baseURL: ({ site }, provide) => provide(site.url),
  page: ({ page, javaScriptEnabled }, provide) => provide(awaitHydration(page, javaScriptEnabled)),
  signIn: ({ site, page }, provide) => provide((user) => signInPage(site, page, user)),
  openBrowser: async ({ site, browser, javaScriptEnabled }, provide) => {
    const pages: Page[] = [];
    await provide(async (user) => {
      const page = await browser.newPage({ baseURL: site.url, javaScriptEnabled });
      pages.push(page);
      if (user) await signInPage(site, page, user);
      return awaitHydration(page, javaScriptEnabled);
    });
    await Promise.all(pages.map((page) => page.close()));
  },
});

/** Follows a link, and returns the text of the file that the browser saves. */
export async function downloaded(page: Page, name: string): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name }).click();
  return fs.readFile(await (await download).path(), "utf8");
}

export function toast(page: Page): Locator {
  return page.locator(".toast");
}

/** Runs axe in the page itself. Its Playwright wrapper would load it into a second page each time. */
async function violationsOn(page: Page): Promise<string[]> {
  expect(page.frames(), "axe is loaded into the top frame alone").toHaveLength(1);
  if (await page.evaluate(() => !("axe" in window))) {
    await page.evaluate(await fs.readFile(AXE_FILE, "utf8"));
  }
  return page.evaluate(async (tags) => {
    const { axe } = window as unknown as { axe: typeof Axe };
    const runOnly = { type: "tag", values: tags } as const;
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }, WCAG_TAGS);
}

/** No WCAG 2.2 AA violation, and no sideways scrolling at phone or desktop width. Needs script. */
export async function expectAccessible(page: Page): Promise<void> {
  expect(await violationsOn(page), page.url()).toEqual([]);

  const original = page.viewportSize();
  for (const width of [360, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    const contentWidth = await page.evaluate(() => document.documentElement.scrollWidth);
    expect(contentWidth, `${page.url()} at ${width} px`).toBeLessThanOrEqual(width);
  }
  if (original) await page.setViewportSize(original);
}

export { expect };
