/** Which pages there are, and in what order. But for adding one, these take effect at once. */
import { transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { firstFree, slugOf } from "../basics/slug";
import { transactOnce } from "../submissions/once.server";
import { type AddedKind, COLLECTIONS, FIXED_PAGES, GROUP_COLOR_NAMES, isAddedKind } from "./kinds";
import { latestOf, type Page } from "./page.server";
import { addressProblem } from "./problems.server";
import { SCHEMAS, type StartingText } from "./schemas";
import { readPages } from "./store.server";
import { readContent } from "./stored";
import {
  announce,
  dropVersions,
  holdUploads,
  pageAmong,
  writePublicRow,
  writeRow,
} from "./write.server";

interface PageAction {
  actor: Principal;
  id: string;
}

/** Tickets and leads store these beside pages' ids, and a case study's id is an anchor. */
const TAKEN_IDS = [
  ...["general", "general-support", "billing-payment", "technical-issue", "feature-request"],
  ...["support-other", "main"],
];

/** Leaves room for the starting pages of later releases. */
const FIRST_ADDED_POSITION = 1000;

/** New service pages take these in turn, so that neighbouring cards differ until they get pictures. */
const NEUTRAL_ART = ["/art/consult.svg", "/art/contact.svg", "/art/projects.svg"];

/** Leaves room for a number at the end. */
const SUGGESTED_SLUG_LIMIT = 50;

function firstDraft(kind: AddedKind, name: string, slug: string, count: number): object {
  const drafts: { [Kind in AddedKind]: StartingText<Kind> } = {
    service: {
      ...{ name, slug },
      hero: { image: NEUTRAL_ART[count % NEUTRAL_ART.length] },
      cta: { primary: "Contact Us" },
    },
    group: { name, color: GROUP_COLOR_NAMES[count % GROUP_COLOR_NAMES.length] },
    study: { title: name, image: "/art/work/crm.svg" },
    text: { name, slug, heading: name, isInFooter: true, sections: [{}] },
  };
  return drafts[kind];
}

/** Adds a draft, and returns its id: the name as a slug, which no later change alters. */
export function addPage(page: {
  actor: Principal;
  kind: AddedKind;
  name: string;
}): Promise<string> {
  const { actor, kind, name } = page;
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    const pages = await readPages(tx);
    const { max, title } = COLLECTIONS[kind];
    const count = pages.filter((other) => other.kind === kind && !other.isDeleted).length;
    if (count >= max) {
      throw new DomainError(`A site can have ${max} ${title.toLowerCase()}. Delete one first.`);
    }
    const base = slugOf(name, SUGGESTED_SLUG_LIMIT) || kind;
    const ids = [...TAKEN_IDS, ...pages.map((other) => other.id)];
    const id = firstFree(base, (candidate) => ids.includes(candidate));
    const slug = firstFree(base, (candidate) => !!addressProblem({ id, kind }, candidate, pages));
    const position = Math.max(FIRST_ADDED_POSITION, ...pages.map((other) => other.position + 1));
    const draft = JSON.stringify(readContent(SCHEMAS[kind], firstDraft(kind, name, slug, count)));
    await writeRow(tx, { id, kind, position }, { draft, savedBy: actor.label });
    const summary = `Added the page "${name}" as a draft`;
    await recordAudit(tx, { actor, action: "page.added", summary, subjectId: id });
    return id;
  });
}

export function canHide({ kind }: Page): boolean {
  return isAddedKind(kind) || Boolean(FIXED_PAGES[kind].canHide);
}

export function setPageHidden(change: PageAction & { isHidden: boolean }): Promise<void> {
  const { actor, id, isHidden } = change;
  authorize(actor, "site.manage");
  return transact(async (tx) => {
    const page = pageAmong(await readPages(tx), id);
    if (!canHide(page)) throw new DomainError("The site needs that page, so it cannot be hidden.");
    if (page.isHidden === isHidden) return;
    await writePublicRow(tx, page, { isHidden });
    const summary = `${isHidden ? "Hid" : "Stopped hiding"} the page "${page.title}"`;
    const action = isHidden ? "page.hidden" : "page.shown";
    await announce(tx, { actor, action, summary, subjectId: id });
  });
}

/** The group under which the panel lists a service page, if it is in one that still exists. */
export function groupOf(page: Page, pages: Page[]): Page | undefined {
  const { group } = page.live ?? latestOf(page);
  return pages.find(({ id, kind, isDeleted }) => id === group && kind === "group" && !isDeleted);
}

/** The pages among which this one has its place, itself included. */
export function siblingsOf(page: Page, pages: Page[]): Page[] {
  const group = groupOf(page, pages);
  return pages.filter(
    (other) => other.kind === page.kind && !other.isDeleted && groupOf(other, pages) === group,
  );
}

export function movePage(move: PageAction & { direction: "up" | "down" }): Promise<undefined> {
  const { actor, id, direction } = move;
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    const pages = await readPages(tx);
    const page = pageAmong(pages, id);
    const siblings = siblingsOf(page, pages);
    const neighbour = siblings[siblings.indexOf(page) + (direction === "up" ? -1 : 1)];
    if (!neighbour) {
      throw new DomainError(`"${page.title}" is ${direction === "up" ? "first" : "last"} already.`);
    }
    await writePublicRow(tx, page, { position: neighbour.position });
    await writePublicRow(tx, neighbour, { position: page.position });
    const summary = `Moved the page "${page.title}" ${direction}`;
    await announce(tx, { actor, action: "page.moved", summary, subjectId: id });
    return undefined;
  });
}

/** The pages that visitors get or lose as this group is shown or hidden. */
function followersOf(group: Page, pages: Page[]): Page[] {
  return pages.filter(
    ({ live, isDeleted, isHidden }) => live?.group === group.id && !isDeleted && !isHidden,
  );
}

/** Only the name is kept. */
async function erase(tx: Tx, page: Page): Promise<void> {
  await writePublicRow(tx, page, {
    ...{ published: null, draft: null, isHidden: false },
    deletedAs: page.title,
    revision: page.revision + 1,
  });
  await holdUploads(tx, page);
  await dropVersions(tx, page.id, 0);
  await tx.formerPageAddress.deleteMany({ where: { pageId: page.id } });
}

export function deletePage(deletion: PageAction & { revision: number }): Promise<undefined> {
  const { actor, id, revision } = deletion;
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    const pages = await readPages(tx);
    const page = pageAmong(pages, id);
    if (!isAddedKind(page.kind)) throw new DomainError("That page cannot be deleted.");
    if (revision !== page.revision) {
      throw new DomainError("This page was changed after you opened it, so it was not deleted.");
    }
    await erase(tx, page);
    // What was hidden with a group stays hidden without it.
    for (const follower of page.isHidden ? followersOf(page, pages) : []) {
      await writePublicRow(tx, follower, { isHidden: true });
    }
    const summary = `Deleted the page "${page.title}"`;
    await announce(tx, { actor, action: "page.deleted", summary, subjectId: id });
    return undefined;
  });
}

/** The starting service pages and case studies that nobody has edited, and the groups of only those. */
export function clearablePages(pages: Page[]): Page[] {
  const kept = pages.filter(({ kind, isDeleted }) => isAddedKind(kind) && !isDeleted);
  const isUnedited = ({ starting, isOwn, draft }: Page): boolean => !!starting && !isOwn && !draft;
  const usedGroups = kept
    .filter((page) => !isUnedited(page))
    .flatMap(({ live, draft }) => [live?.group, draft?.group]);
  return kept.filter((page) => isUnedited(page) && !usedGroups.includes(page.id));
}

/** Returns how many it removed. */
export function clearStartingPages(actor: Principal): Promise<number> {
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    const pages = clearablePages(await readPages(tx));
    if (pages.length === 0) throw new DomainError("No unedited starting page is left.");
    for (const page of pages) await erase(tx, page);
    const summary = `Cleared ${pages.length} of the starting pages and groups`;
    await announce(tx, { actor, action: "page.deleted", summary });
    return pages.length;
  });
}

/**
 * Deleted starting pages, but for any whose address another page has taken since, and any group
 * that would hide pages that visitors see.
 */
export function returnablePages(pages: Page[]): Page[] {
  return pages.filter((page) => {
    if (!page.isDeleted || !page.starting || followersOf(page, pages).length > 0) return false;
    return !page.starting.slug || !addressProblem(page, String(page.starting.slug), pages);
  });
}

/** They come back hidden, so that no visitor meets a starting text unasked. */
export function bringBackStartingPages(actor: Principal): Promise<number> {
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    const pages = returnablePages(await readPages(tx));
    if (pages.length === 0) throw new DomainError("No starting page is left to bring back.");
    for (const page of pages) await writePublicRow(tx, page, { deletedAs: null, isHidden: true });
    const summary = `Brought back ${pages.length} of the starting pages and groups, hidden`;
    await announce(tx, { actor, action: "page.added", summary });
    return pages.length;
  });
}
