import { db, type SitePage, type Tx } from "~/platform/db/client.server";
import { Kept } from "~/platform/db/kept.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import type { Settings } from "../settings/defaults";
import { settings } from "../settings/store.server";
import { addressOf, latestOf, type Page, pagesOf } from "./page.server";
import { buildSite, type Site } from "./site.server";

interface Stored {
  /** Without their drafts. */
  rows: SitePage[];
  /** The id of the page that each former address belonged to. */
  formerAddresses: Map<string, string>;
}

const kept = new Kept<Stored>({ rows: [], formerAddresses: new Map() });
let built: { stored: Stored; settings: Settings; pages: Page[]; site: Site } | undefined;

function current(): NonNullable<typeof built> {
  const stored = kept.value;
  if (built?.stored !== stored || built.settings !== settings()) {
    const pages = pagesOf(stored.rows);
    built = { stored, settings: settings(), pages, site: buildSite(pages, settings()) };
  }
  return built;
}

/** The object is replaced, never altered, when a page or a setting changes. */
export function publishedSite(): Site {
  return current().site;
}

/** Hidden and deleted ones too, and none with its draft. */
export function publishedPages(): Page[] {
  return current().pages;
}

/** Every page as the database holds it now. */
export async function readPages(reader: Tx): Promise<Page[]> {
  return pagesOf(await reader.sitePage.findMany());
}

async function readStored(reader: Tx): Promise<Stored> {
  const where = { stamp: { not: null } };
  const rows = await reader.sitePage.findMany({ where, omit: { draft: true } });
  const former = await reader.formerPageAddress.findMany();
  return {
    rows: rows.map((row) => ({ ...row, draft: null })),
    formerAddresses: new Map(former.map(({ path, pageId }) => [path, pageId])),
  };
}

function editionOf(rows: Pick<SitePage, "stamp">[]): string {
  return rows
    .flatMap(({ stamp }) => stamp ?? [])
    .sort()
    .join();
}

export function loadPages(): Promise<void> {
  return kept.refresh(async () => {
    const stamps = await db.sitePage.findMany({ select: { stamp: true } });
    return editionOf(stamps) === editionOf(kept.value.rows) ? kept.value : readStored(db);
  });
}

/** Follows every write that visitors can notice, which then takes effect with its transaction. */
export async function replacePagesOnCommit(tx: Tx): Promise<void> {
  const latest = await readStored(tx);
  kept.replaceOnCommit(() => latest);
}

/** The site as it would be with one page's draft published and shown. */
export async function previewSite(actor: Principal, id: string): Promise<Site> {
  authorize(actor, "site.manage");
  const pages = await readPages(db);
  const page = pages.find((candidate) => candidate.id === id && !candidate.isDeleted);
  if (!page) return publishedSite();
  Object.assign(page, { live: latestOf(page), isHidden: false });
  const aroundId = page.kind === "study" ? "projects" : page.live?.group;
  const around = pages.find((other) => other.id === aroundId);
  if (around) around.isHidden = false;
  return buildSite(pages, settings(), id);
}

/**
 * Where the page that once had this address is now. A former address names a page and not
 * another address, so there is never a chain or a loop.
 */
export function movedTo(path: string): string | undefined {
  const page = publishedPages().find(({ id }) => id === kept.value.formerAddresses.get(path));
  const address = page && addressOf(page.kind, page.live);
  return address && address !== path && publishedSite().paths.includes(address)
    ? address
    : undefined;
}

/** The name of a service page or group, also after it has been hidden or deleted. */
export function lastKnownName(id: string, kind: "service" | "group"): string | undefined {
  return publishedPages().find((page) => page.id === id && page.kind === kind)?.title;
}
