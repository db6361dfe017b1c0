import { afterAll } from "vitest";
import { openDataFolder } from "../../sandbox/site/data-folder";

/** The pages are kept in memory, where the worker's next file would find them. */
export function restorePagesAfterwards(): void {
  afterAll(async () => (await openDataFolder()).remove());
}
