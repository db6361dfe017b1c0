/** Saving and publishing one page's content. */
import { isDeepStrictEqual } from "node:util";
import type { Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { isImageId } from "../images/image";
import { transactOnce } from "../submissions/once.server";
import { tidySlug } from "./addresses";
import { type Content, nameOf } from "./fields";
import { changeList, fromFormValues, type PageValues, toFormValues } from "./form";
import { addressOf, latestOf, type Page } from "./page.server";
import { type Problems, problemsWith, type Purpose } from "./problems.server";
import { SCHEMAS } from "./schemas";
import { ARTWORK } from "./starting.server";
import { readPages } from "./store.server";
import { parseContent, placesIn } from "./stored";
import {
  announce,
  holdUploads,
  keepDraftAsVersion,
  keepVersion,
  pageAmong,
  writePublicRow,
  writeRow,
} from "./write.server";

/** Nothing was saved. `values` are to replace those of the form. */
export class RefusedEdit extends DomainError {
  constructor(
    message: string,
    readonly problems: Problems,
    readonly values: PageValues,
  ) {
    super(message);
  }
}

export interface PageEdit {
  actor: Principal;
  id: string;
  /** The one that the form was opened at. */
  revision: number;
  /** Whether the editor has been told that this replaces somebody else's work. */
  replaces?: boolean;
  /** `save`, `preview`, `publish`, or a list's button. */
  step: string;
  values: PageValues;
}

const NOT_SAVED = "Nothing was saved yet. What you typed is still below.";
const DESCRIPTIONS = new Set([...ARTWORK.values()].filter(Boolean));

/** A description stays behind with its drawing, and with an upload that gives way to a drawing. */
function matchDescriptions(page: Page, content: Content): void {
  const fields = SCHEMAS[page.kind];
  const before = toFormValues(fields, latestOf(page));
  for (const { field, name, value, parent } of placesIn(fields, content)) {
    if (field.kind !== "image") continue;
    const losesUpload = isImageId(String(before[name])) && !isImageId(String(value));
    const isOfUpload = losesUpload && parent.imageAlt === before[`${name}Alt`];
    if (isOfUpload || DESCRIPTIONS.has(String(parent.imageAlt))) {
      parent.imageAlt = ARTWORK.get(String(value)) ?? "";
    }
  }
}

function conflict(page: Page, typed: PageValues): RefusedEdit {
  const fields = SCHEMAS[page.kind];
  const theirs = toFormValues(fields, latestOf(page));
  const differing = [...placesIn(fields, latestOf(page))].filter(
    ({ name }) => String(theirs[name] ?? "") !== String(typed[name] ?? ""),
  );
  const notes = differing.slice(0, 20).map(({ field, name, trail }) => {
    const saved = "limit" in field ? `reads "${String(theirs[name]).slice(0, 120)}"` : "differs";
    return [name, `${[...trail, field.label].join(", ")}: the saved one ${saved}`];
  });
  return new RefusedEdit(
    `${page.savedBy ?? "Somebody"} changed this page after you opened it. ${NOT_SAVED} Save again to replace their version, which stays among the earlier versions.`,
    Object.fromEntries(notes),
    { ...typed, revision: String(page.revision), replaces: "on" },
  );
}

/** A draft that says what is published already is no draft. */
async function storeDraft(tx: Tx, actor: Principal, page: Page, content: Content): Promise<void> {
  await writeRow(tx, page, {
    draft: isDeepStrictEqual(content, page.live) ? null : JSON.stringify(content),
    revision: page.revision + 1,
    savedBy: actor.label,
  });
  await holdUploads(tx, page, page.live, content);
}

async function publish(tx: Tx, actor: Principal, page: Page, content: Content): Promise<void> {
  const { id: pageId, kind, live } = page;
  await writePublicRow(tx, page, {
    published: JSON.stringify(content),
    draft: null,
    revision: page.revision + 1,
    savedBy: actor.label,
  });
  await holdUploads(tx, page, content);
  if (!page.isOwn || !isDeepStrictEqual(content, live)) {
    await keepVersion(tx, page, { content, author: actor.label, wasPublished: true });
  }
  const [from, to] = [addressOf(kind, live), addressOf(kind, content)];
  if (to && from !== to) {
    await tx.formerPageAddress.deleteMany({ where: { path: { in: [to, from ?? to] } } });
    if (from) await tx.formerPageAddress.create({ data: { path: from, pageId } });
  }
  const move = from && from !== to ? `, moving it from ${from} to ${to}` : "";
  const summary = `Published the page "${page.title}"${move}`;
  await announce(tx, { actor, action: "page.published", summary, subjectId: pageId });
}

/** Whether the step removes a list item with words that the published page does not have. */
function removesOwnWords(page: Page, content: Content, step: string): boolean {
  const [verb, list = "", place = ""] = step.split(":");
  if (verb !== "remove") return false;
  const fields = SCHEMAS[page.kind];
  const published = new Set(Object.values(page.live ? toFormValues(fields, page.live) : {}));
  const typed = toFormValues(fields, content);
  return [...placesIn(fields, content)]
    .filter(({ field, name }) => "limit" in field && name.startsWith(`${nameOf(list, place)}-`))
    .some(({ name }) => typed[name] && !published.has(typed[name]));
}

function purposeOf(step: string): Purpose {
  if (step === "publish") return "publish";
  return step === "save" || step === "preview" ? "save" : "rearrange";
}

/** Saves a page's form. Returns the name of the list item to show, after a list's button. */
export function editPage(edit: PageEdit): Promise<string | null> {
  const { actor, step } = edit;
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    const pages = await readPages(tx);
    const page = pageAmong(pages, edit.id);
    const fields = SCHEMAS[page.kind];
    const content = fromFormValues(fields, edit.values, latestOf(page));
    if (content.slug) content.slug = tidySlug(String(content.slug));
    matchDescriptions(page, content);

    const typed = toFormValues(fields, content);
    const isChanged = !isDeepStrictEqual(content, latestOf(page));
    if (isChanged && edit.revision !== page.revision) throw conflict(page, typed);
    const purpose = purposeOf(step);
    const problems = problemsWith(page, content, { purpose, pages });
    if (Object.keys(problems).length > 0) {
      const carried = { revision: String(page.revision), replaces: edit.replaces ? "on" : "" };
      throw new RefusedEdit(NOT_SAVED, problems, { ...typed, ...carried });
    }

    if (edit.replaces) await keepDraftAsVersion(tx, page);
    if (purpose === "publish") {
      await publish(tx, actor, page, content);
      return null;
    }
    if (removesOwnWords(page, content, step)) {
      await keepVersion(tx, page, { content, author: actor.label, wasPublished: false });
    }
    const shown =
      purpose === "rearrange" ? found(changeList(fields, content, step), "list item") : null;
    if (!isChanged && !shown) return null;
    await storeDraft(tx, actor, page, content);
    const summary = `Saved a draft of the page "${page.title}"`;
    await recordAudit(tx, { actor, action: "page.drafted", summary, subjectId: page.id });
    return shown;
  });
}

async function contentFrom(tx: Tx, page: Page, source: string): Promise<Content | null> {
  if (source === "starting") return page.starting;
  if (source === "published") return page.live;
  const where = { id: Number.parseInt(source, 10) || 0, pageId: page.id };
  const version = await tx.sitePageVersion.findFirst({ where });
  return version && parseContent(SCHEMAS[page.kind], version.content, page.starting);
}

/** Makes the draft `starting`, `published` or the version with that id. The old draft is kept. */
export function restorePage(restore: {
  actor: Principal;
  id: string;
  revision: number;
  source: string;
}): Promise<undefined> {
  const { actor } = restore;
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    const page = pageAmong(await readPages(tx), restore.id);
    if (restore.revision !== page.revision) {
      throw new DomainError(
        `${page.savedBy ?? "Somebody"} changed this page after you opened it, so nothing was replaced. Look at it, then try again.`,
      );
    }
    const content = found(await contentFrom(tx, page, restore.source), "version");
    if (!isDeepStrictEqual(content, page.draft)) await keepDraftAsVersion(tx, page);
    await storeDraft(tx, actor, page, content);
    const summary = `Went back to an earlier text in the draft of the page "${page.title}"`;
    await recordAudit(tx, { actor, action: "page.drafted", summary, subjectId: page.id });
    return undefined;
  });
}
