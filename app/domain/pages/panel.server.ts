/** What the panel's list of pages and its editor show. */
import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { settings } from "../settings/store.server";
import { canHide, clearablePages, groupOf, returnablePages, siblingsOf } from "./arrange.server";
import type { ChoiceSource, Fields } from "./fields";
import { type PageValues, toFormValues } from "./form";
import { BENEFIT_ICONS, GROUP_COLOR_NAMES, isAddedKind } from "./kinds";
import { addressOf, latestOf, type Page } from "./page.server";
import { claimsOn, shownCopyOf } from "./review.server";
import { type PageKind, SCHEMAS } from "./schemas";
import { ARTWORK } from "./starting.server";
import { publishedSite, readPages } from "./store.server";
import { pageAmong } from "./write.server";

export interface PageRow extends Pick<Page, "id" | "kind" | "title" | "isHidden" | "isOwn"> {
  address: string | null;
  group: string | null;
  isPublished: boolean;
  hasDraft: boolean;
  /** Why visitors do not see a page that is published and not hidden. */
  absence: string | null;
  claims: string[];
  canHide: boolean;
  canMove: { up: boolean; down: boolean };
}

export interface PageList {
  rows: PageRow[];
  clearableCount: number;
  returnableCount: number;
}

interface Option {
  value: string;
  label: string;
}

export interface PageEditor extends PageRow {
  revision: number;
  fields: Fields;
  values: PageValues;
  options: Record<ChoiceSource, Option[]>;
  artwork: Option[];
  facts: [name: string, value: string][];
  hasStartingText: boolean;
  versions: { id: number; createdAt: string; author: string; wasPublished: boolean }[];
}

const ABSENCES: Partial<Record<PageKind, string>> = {
  services: "Hidden while there is no service page",
  projects: "Hidden while there is no case study",
  service: "Hidden with its group",
};

function absenceOf(kind: PageKind): string | null {
  return settings().website.mode === "full" ? (ABSENCES[kind] ?? null) : "Off in portal-only mode";
}

function rowOf(page: Page, pages: Page[]): PageRow {
  const { id, kind, title, isHidden, isOwn, live } = page;
  const isSeen = Boolean(shownCopyOf(page, publishedSite()));
  const siblings = siblingsOf(page, pages);
  return {
    ...{ id, kind, title, isHidden, isOwn },
    address: addressOf(kind, live ?? page.draft) ?? null,
    group: groupOf(page, pages)?.title ?? null,
    isPublished: live !== null,
    hasDraft: page.draft !== null,
    absence: live && !isHidden && !isSeen ? absenceOf(kind) : null,
    claims: isSeen && !isAddedKind(kind) ? claimsOn(kind, publishedSite()) : [],
    canHide: canHide(page),
    canMove: { up: siblings[0] !== page, down: siblings.at(-1) !== page },
  };
}

/** Each kind has a limit, so the list needs no paging. */
export async function listPages(actor: Principal): Promise<PageList> {
  authorize(actor, "site.manage");
  const pages = await readPages(db);
  const placeOfGroup = (page: Page): number => groupOf(page, pages)?.position ?? Number.MAX_VALUE;
  return {
    rows: pages
      .filter(({ isDeleted }) => !isDeleted)
      .sort((first, second) => placeOfGroup(first) - placeOfGroup(second))
      .map((page) => rowOf(page, pages)),
    clearableCount: clearablePages(pages).length,
    returnableCount: returnablePages(pages).length,
  };
}

function optionsAmong(pages: Page[]): PageEditor["options"] {
  const named = (value: string): Option => ({
    value,
    label: value.replace(/^./, (letter) => letter.toUpperCase()),
  });
  const ofKind = (kind: PageKind): Option[] =>
    pages
      .filter((page) => page.kind === kind && !page.isDeleted)
      .map(({ id, title, live }) => ({ value: id, label: live ? title : `${title} (draft)` }));
  return {
    groups: [{ value: "", label: "No group" }, ...ofKind("group")],
    services: ofKind("service"),
    // The first takes the brand's accent colour, whatever that is.
    colors: GROUP_COLOR_NAMES.map((value, index) => ({
      ...named(index ? value : "accent"),
      value,
    })),
    icons: BENEFIT_ICONS.map(named),
  };
}

export async function openEditor(actor: Principal, id: string): Promise<PageEditor> {
  authorize(actor, "site.manage");
  const pages = await readPages(db);
  const page = pageAmong(pages, id);
  const versions = await db.sitePageVersion.findMany({
    where: { pageId: id },
    select: { id: true, createdAt: true, author: true, wasPublished: true },
    orderBy: { id: "desc" },
  });
  const fields = SCHEMAS[page.kind];
  return {
    ...rowOf(page, pages),
    revision: page.revision,
    fields,
    values: toFormValues(fields, latestOf(page)),
    options: optionsAmong(pages),
    artwork: [...ARTWORK].map(([value, label]) => ({ value, label: label || "An ornament" })),
    facts: [...publishedSite().facts],
    hasStartingText: page.starting !== null,
    versions: versions.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() })),
  };
}

/** Where a page's draft can be seen. Those without an address show on another page. */
export async function previewPath(actor: Principal, id: string): Promise<string> {
  authorize(actor, "site.manage");
  const page = pageAmong(await readPages(db), id);
  const query = `?preview=${id}`;
  if (page.kind === "study") return `/projects${query}#${id}`;
  if (page.kind === "notFound") return `/page.not-found${query}`;
  return (addressOf(page.kind, latestOf(page)) ?? "/") + query;
}
