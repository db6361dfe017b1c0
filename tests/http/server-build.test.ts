import fs from "node:fs";
import { isBuiltin } from "node:module";
import { expect, test } from "vitest";

const build = fs.readFileSync("build/server/index.js", "utf8");

test("the server's source is ASCII, which takes half the memory", () => {
  expect(Buffer.byteLength(build)).toBe(build.length);
});

test("the server holds its own React and router, and imports only packages that it declares", () => {
  const imports = build.matchAll(/^import (?:.+ from )?"((?:@[^/"]+\/)?[^/"]+)[^"]*";$/gm);
  const packages = [...imports].map(([, name]) => name!).filter((name) => !isBuiltin(name));
  const { dependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));

  expect(packages).toContain("zod");
  expect(packages.filter((name) => /router|react|validated-form/.test(name))).toEqual([]);
  expect(packages.filter((name) => !(name in dependencies))).toEqual([]);
});
