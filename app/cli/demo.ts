import path from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "~/platform/paths.server";

export async function demo(): Promise<void> {
  await import(pathToFileURL(path.join(packageRoot(), "scripts", "demo.js")).href);
}
