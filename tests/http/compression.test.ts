import fs from "node:fs";
import { expect, test } from "vitest";
import { makeClient } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";

const ENCODINGS = { "gzip, br": "br", "gzip, br;q=0": "gzip", identity: null };

test("a page rendered for one reader comes whole, in an encoding that was asked for", async () => {
  const client = await HttpClient.signedIn(
    await freshSite(),
    await makeClient({ firstName: "Zoë" }),
  );
  for (const [accepted, encoding] of Object.entries(ENCODINGS)) {
    const page = await client.fetch("/consultant", { headers: { "Accept-Encoding": accepted } });
    expect(page.headers.get("Content-Encoding")).toBe(encoding);
    expect(page.headers.get("Vary")).toContain("Accept-Encoding");
    expect(await page.text()).toMatch(/Welcome, Zoë.*<\/html>$/s);
  }
});

test("a page's scripts and stylesheet are the built ones in every encoding", async () => {
  const visitor = new HttpClient(await freshSite());
  const html = await (await visitor.fetch("/")).text();
  const paths = [...new Set(html.match(/\/assets\/[\w-]+\.(js|css)/g))];
  const copied = paths.filter((path) => fs.existsSync(`build/client${path}.br`));
  expect(copied.join()).toMatch(/\.css.*\.js/);

  for (const path of paths) {
    for (const [accepted, encoding] of Object.entries(ENCODINGS)) {
      const file = await visitor.fetch(path, { headers: { "Accept-Encoding": accepted } });
      expect(await file.text()).toBe(fs.readFileSync(`build/client${path}`, "utf8"));
      expect(file.headers.get("Content-Type")).toMatch(
        path.endsWith(".css") ? /css/ : /javascript/,
      );
      expect(file.headers.get("Cache-Control")).toContain("immutable");
      expect(file.headers.get("Vary")).toContain("Accept-Encoding");
      if (!copied.includes(path)) continue;
      expect(file.headers.get("Content-Encoding")).toBe(encoding);
      if (encoding !== "br") continue;
      const { size } = fs.statSync(`build/client${path}.br`);
      expect(file.headers.get("Content-Length")).toBe(String(size));
    }
  }
});
