import { outsideWriteMark } from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import { loadCatalog } from "../catalog/store.server";
import { loadPages } from "../pages/store.server";
import { loadSettings } from "../settings/store.server";

let seenMark: number | undefined;
let reading: Promise<void> | undefined;

/** Reads all that is kept in memory. */
export async function loadKeptRows(): Promise<void> {
  await loadSettings();
  await loadCatalog();
  await loadPages();
}

function readAgain(): Promise<void> {
  const read: Promise<void> = loadKeptRows()
    .catch((error: unknown) => log.warn({ err: error }, "kept the last known settings"))
    .finally(() => {
      if (reading === read) reading = undefined;
    });
  return read;
}

/**
 * Makes what another process has saved hold for the next request, so that no page is made from
 * new rows and old settings. Returns nothing to wait for if nobody else has written.
 */
export function catchUp(): Promise<void> | undefined {
  const mark = outsideWriteMark();
  if (mark !== seenMark) {
    seenMark = mark;
    reading = readAgain();
  }
  return reading;
}
