import type { SitePage } from "~/platform/db/client.server";
import type { Content } from "./fields";
import { FIXED_PAGES, isAddedKind } from "./kinds";
import { type PageKind, SCHEMAS } from "./schemas";
import { type StartingPage, startingPages } from "./starting.server";
import { parseContent } from "./stored";

/** A starting page, a row, or the row laid over the starting page. */
export interface Page {
  id: string;
  kind: PageKind;
  /** For the panel. A deleted page keeps it, for the tickets and leads that name it. */
  title: string;
  position: number;
  revision: number;
  isHidden: boolean;
  isDeleted: boolean;
  /** Whether the owner has published it. */
  isOwn: boolean;
  starting: Content | null;
  /** What visitors get unless it is hidden. Null until an added page is first published. */
  live: Content | null;
  draft: Content | null;
  savedBy: string | null;
}

function titleOf(kind: PageKind, content: Content | null): string {
  if (!isAddedKind(kind)) return FIXED_PAGES[kind].title;
  return String(content?.name ?? content?.title ?? "") || "Untitled";
}

function pageOf(
  base: Pick<Page, "id" | "kind" | "position" | "starting">,
  row: SitePage | undefined,
): Page {
  const { kind, starting } = base;
  const read = (json: string | null | undefined): Content | null =>
    json == null ? null : parseContent(SCHEMAS[kind], json, starting);
  const [published, draft] = [read(row?.published), read(row?.draft)];
  const live = published ?? starting;
  return {
    ...base,
    title: row?.deletedAs ?? titleOf(kind, live ?? draft),
    position: row?.position ?? base.position,
    revision: row?.revision ?? 0,
    isHidden: row?.isHidden ?? false,
    isDeleted: row?.deletedAs != null,
    isOwn: published !== null,
    live,
    draft,
    savedBy: row?.savedBy ?? null,
  };
}

/** Every page in its order, deleted ones too. A row of a kind that this release lacks is ignored. */
export function pagesOf(rows: SitePage[]): Page[] {
  const added = new Map(rows.map((row) => [row.id, row]));
  function overlay({ id, kind, content }: StartingPage, position: number): Page {
    const row = added.get(id);
    added.delete(id);
    return pageOf({ id, kind, position, starting: content }, row);
  }
  const pages = startingPages().map(overlay);
  for (const row of added.values()) {
    const { id, kind, position } = row;
    if (isAddedKind(kind)) pages.push(pageOf({ id, kind, position, starting: null }, row));
  }
  return pages.sort((first, second) => first.position - second.position);
}

/** What its form starts from. */
export function latestOf({ draft, live }: Page): Content {
  return draft ?? live ?? {};
}

/** The address that it has with this content, if it is a page of its own. */
export function addressOf(kind: PageKind, content: Content | null): string | undefined {
  if (!isAddedKind(kind)) return FIXED_PAGES[kind].path;
  if (!content?.slug) return undefined;
  return `${kind === "service" ? "/services" : ""}/${String(content.slug)}`;
}
