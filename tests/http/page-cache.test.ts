import { expect, test } from "vitest";
import { fromNow, HOUR_MS } from "~/platform/clock";
import { configure, makeClient } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";

test("anonymous pages come from the cache, and nobody's own page goes into it", async () => {
  const site = await freshSite();
  const client = await makeClient({ firstName: "Unmistakable" });
  const signedIn = await HttpClient.signedIn(site, client);
  const visitor = new HttpClient(site);

  const own = await signedIn.fetch("/about");
  expect(own.headers.get("Cache-Control")).toBe("no-store");
  expect(await own.text()).toContain("Unmistakable");

  const withToast = new HttpClient(site);
  await withToast.post("/forgot-password", { email: client.email });
  expect(await withToast.read("/about")).toContain("Check Your Email");

  // Each rendering has a new form key, so equal pages are one rendering.
  const first = await visitor.fetch("/about");
  const html = await first.text();
  expect(html).not.toMatch(/Unmistakable|Check Your Email/);
  for (const encoding of ["br", "gzip", "identity"]) {
    const again = await visitor.fetch("/about", { headers: { "Accept-Encoding": encoding } });
    expect(again.headers.get("Content-Encoding") ?? "identity").toBe(encoding);
    expect(again.headers.get("Content-Security-Policy")).toContain("'sha256-");
    expect(await again.text()).toBe(html);
  }

  const headers = { "If-None-Match": first.headers.get("ETag")! };
  expect((await visitor.fetch("/about", { headers })).status).toBe(304);
  expect(await (await signedIn.fetch("/about", { headers })).text()).toContain("Unmistakable");
  await withToast.post("/forgot-password", { email: client.email });
  expect(await withToast.read("/about")).toContain("Check Your Email");

  for (const path of [
    "/login",
    "/login?from=mail",
    "/contact?service=logo-design",
    "/no-such-page",
  ]) {
    expect((await visitor.fetch(path)).headers.get("ETag"), path).toBeNull();
  }
});

test("a change of settings, test mode or maintenance by another process shows at once", async () => {
  const site = await freshSite();
  const visitor = new HttpClient(site);

  expect((await visitor.fetch("/consult")).headers.get("ETag")).not.toBeNull();
  await configure("site", { name: "Renamed Agency" });
  expect(await visitor.read("/consult")).toContain("Renamed Agency");

  await configure("testMode", { endsAt: fromNow(HOUR_MS).toISOString() });
  expect(await visitor.read("/consult")).toContain("$1.00");

  await configure("maintenance", { enabled: true });
  expect((await visitor.fetch("/consult")).status).toBe(503);
});

test("a query that a page does not read is served from the cache, and never gets into it", async () => {
  const site = await freshSite();
  const visitor = new HttpClient(site);

  for (const path of ["/", "/contact", "/consult"]) {
    const first = await visitor.fetch(`${path}?utm_source=first-visitor&never_heard_of=1`);
    const html = await first.text();
    expect(first.headers.get("ETag"), path).not.toBeNull();
    expect(html).not.toMatch(/first-visitor|never_heard_of/);
    for (const query of ["", "?", "?gclid=second-visitor"]) {
      expect(await (await visitor.fetch(path + query)).text()).toBe(html);
    }
  }

  const chosen = await visitor.fetch("/contact?utm_source=x&%73ervice=logo-design");
  expect(await chosen.text()).toMatch(/<option[^>]*selected[^>]*>Logo Design/);
  const data = await visitor.fetch("/about?utm_source=x&_data=root");
  expect(data.headers.get("Content-Type")).toContain("json");
  const signIn = await visitor.fetch("/login?redirectTo=%2Fconsultant%2Fbilling");
  expect(await signIn.text()).toContain('value="/consultant/billing"');
});
