/** What is left of the starting texts, which describe another agency than the owner's. */
import { editorPath, FIXED_KINDS, FIXED_PAGES, type FixedKind, PAGES_PATH } from "./kinds";
import type { Page } from "./page.server";
import type { Site } from "./site.server";
import { STARTING_CLAIMS } from "./starting.server";
import { publishedPages, publishedSite } from "./store.server";

export interface TextToReview {
  id: string;
  title: string;
  reason: "claims" | "legal";
  /** Visitors see it, and the owner has never published it. */
  isUntouched: boolean;
  /** Where to edit it. */
  path: string;
}

/** Undefined while visitors cannot see it. */
export function shownCopyOf({ id, kind }: Page, site: Site): object | undefined {
  if (kind === "service") return site.services.find((page) => page.id === id);
  if (kind === "group") return site.groups.find((group) => group.id === id);
  if (kind === "study") return site.studies.find((study) => study.id === id);
  if (kind === "text") return site.texts.find((page) => page.id === id);
  return site.hiddenPaths.includes(FIXED_PAGES[kind].path ?? "") ? undefined : site.pages[kind];
}

/** The default agency's claims that visitors still read on one of the fixed pages. */
export function claimsOn(kind: FixedKind, site: Site): string[] {
  const text = JSON.stringify(site.pages[kind]);
  return STARTING_CLAIMS.filter((claim) => text.includes(claim));
}

export function startingTexts(): TextToReview[] {
  const untouched = publishedPages().filter(
    (page) => page.starting && !page.isOwn && shownCopyOf(page, publishedSite()),
  );
  const hasAny = (...kinds: string[]): boolean =>
    untouched.some(({ kind }) => kinds.includes(kind));
  const collection = { reason: "claims", path: PAGES_PATH } as const;
  return [
    ...FIXED_KINDS.filter((kind) => kind !== "notFound").map((kind): TextToReview => ({
      id: kind,
      title: FIXED_PAGES[kind].title,
      reason: kind === "terms" || kind === "privacy" ? "legal" : "claims",
      isUntouched: hasAny(kind),
      path: editorPath(kind),
    })),
    {
      ...collection,
      id: "service",
      title: "Service pages",
      isUntouched: hasAny("service", "group"),
    },
    { ...collection, id: "study", title: "Case studies", isUntouched: hasAny("study") },
  ];
}
