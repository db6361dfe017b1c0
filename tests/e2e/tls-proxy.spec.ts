import { db } from "~/platform/db/client.server";
import { makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { freePort } from "../../sandbox/site/server";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { expect, test as base, toast } from "../support/browser";
import { startProxy } from "../support/proxy";

const test = base.extend<{ proxyPort: number }>({
  ignoreHTTPSErrors: true,
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it
  proxyPort: async ({}, provide) => provide(await freePort()),
  siteEnv: ({ proxyPort }, provide) =>
    provide({ APP_URL: `https://localhost:${proxyPort}`, CLIENT_IP_HEADER: "X-Forwarded-For" }),
  baseURL: async ({ site }, provide) => {
    const proxy = await startProxy(site.env.APP_URL!, site.url);
    await provide(site.env.APP_URL);
    proxy.stop();
  },
});

test("a client signs in and buys through a TLS proxy", async ({ page, site, baseURL }) => {
  const { email } = await makeClient();
  const response = await page.goto(
    "/login?redirectTo=/consult?service=web-development%26type=hours",
  );
  expect(response?.headers()["strict-transport-security"]).toContain("max-age=");
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Sign In" }).click();
  await expect(toast(page)).toBeVisible();
  expect(await page.context().cookies()).toContainEqual(
    expect.objectContaining({ name: "__Host-hourbank-session", secure: true, httpOnly: true }),
  );

  await page
    .getByRole("button", { name: /^Purchase/ })
    .first()
    .click();
  await page.waitForURL(`${site.stripe.url}/**`);
  await page.getByRole("button", { name: /^Pay/ }).first().click();
  await page.waitForURL(`${baseURL}/**`);

  const link = linkIn(await site.mailTo(email, "Receipt"));
  expect(link).toMatch(`${baseURL}/consultant/billing/`);
  expect((await page.goto(link))?.headers()["cache-control"]).toBe("no-store");
  await expect(page.getByRole("link", { name: "Receipt R-00001" })).toBeVisible();
});

test("origins and limits go by the visitor, not the proxy @nojs", async ({
  request,
  site,
  baseURL,
}) => {
  const post = async (url: string, form: Record<string, string>, headers = {}) =>
    (await request.post(url, { form, headers, maxRedirects: 0 })).status();
  const credentials = { email: (await makeClient()).email, password: PASSWORD };
  expect(await post("/login", credentials, { Origin: "https://other.example" })).toBe(403);
  const claimed = { Origin: baseURL, "X-Forwarded-For": "203.0.113.9" };
  expect(await post("/login", credentials, claimed)).toBe(303);
  expect(await db.signIn.findMany()).toMatchObject([{ address: "127.0.0.1" }]);

  const askForReset = (base: string, visitor: number) =>
    post(
      `${base}/forgot-password`,
      { email: `visitor-${visitor}@example.com` },
      { "X-Forwarded-For": `203.0.113.${visitor}` },
    );
  for (let visitor = 0; visitor < 100; visitor += 1) {
    expect(await askForReset(baseURL!, visitor)).toBe(303);
  }
  expect(await askForReset(baseURL!, 100)).toBe(429);
  // What the proxy would send for somebody at another address.
  expect(await askForReset(site.url, 100)).toBe(303);
});
