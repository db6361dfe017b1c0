import { randomUUID } from "node:crypto";
import { now } from "~/platform/clock";
import type { SitePage, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { found } from "../basics/errors";
import type { EventType } from "../events/types";
import { holdImages } from "../images/uses.server";
import type { Content } from "./fields";
import type { Page } from "./page.server";
import { uploadsIn } from "./pictures";
import { replacePagesOnCommit } from "./store.server";

type Changes = Partial<Omit<SitePage, "id" | "kind" | "stamp">>;

const KEPT_VERSIONS = 20;

export function pageAmong(pages: Page[], id: string): Page {
  return found(
    pages.find((page) => page.id === id && !page.isDeleted),
    "page",
  );
}

/** For what visitors cannot notice. A starting page gets its row with the first change. */
export async function writeRow(
  tx: Tx,
  { id, kind, position }: Pick<Page, "id" | "kind" | "position">,
  changes: Changes & { stamp?: string },
): Promise<void> {
  await tx.sitePage.upsert({
    where: { id },
    create: { id, kind, position, ...changes },
    update: changes,
  });
}

/** For what they can. `announce` must follow. */
export function writePublicRow(tx: Tx, page: Page, changes: Changes): Promise<void> {
  return writeRow(tx, page, { ...changes, stamp: randomUUID() });
}

/** Audits a change, and puts it before visitors when the transaction commits. */
export async function announce(
  tx: Tx,
  record: { actor: Principal; action: EventType; summary: string; subjectId?: string },
): Promise<void> {
  await recordAudit(tx, record);
  await replacePagesOnCommit(tx);
}

/** Keeps the uploads in a page's published content and draft from being removed as unused. */
export function holdUploads(tx: Tx, page: Page, ...contents: (Content | null)[]): Promise<void> {
  const ids = contents.flatMap((content) => uploadsIn(page.kind, content));
  return holdImages(tx, `page:${page.id}`, ids);
}

/** All but the latest `kept`. */
export async function dropVersions(tx: Tx, pageId: string, kept: number): Promise<void> {
  const old = await tx.sitePageVersion.findMany({
    where: { pageId },
    select: { id: true },
    orderBy: { id: "desc" },
    skip: kept,
  });
  for (const { id } of old) {
    await tx.sitePageVersion.delete({ where: { id } });
    await holdImages(tx, `page-version:${id}`, []);
  }
}

export async function keepVersion(
  tx: Tx,
  { id: pageId, kind }: Page,
  version: { content: Content; author: string; wasPublished: boolean },
): Promise<void> {
  const { content } = version;
  const { id } = await tx.sitePageVersion.create({
    data: { ...version, pageId, content: JSON.stringify(content), createdAt: now() },
  });
  await holdImages(tx, `page-version:${id}`, uploadsIn(kind, content));
  await dropVersions(tx, pageId, KEPT_VERSIONS);
}

/** Before a draft is replaced by anything but an edit of it. */
export async function keepDraftAsVersion(tx: Tx, page: Page): Promise<void> {
  const { draft: content, savedBy } = page;
  if (content) await keepVersion(tx, page, { content, author: savedBy ?? "", wasPublished: false });
}
