/** The pages with which a site begins. This is the domain's only door to `app/content`. */
import { CASE_STUDIES } from "~/content/case-studies";
import { company } from "~/content/company";
import { frame } from "~/content/frame";
import { about } from "~/content/pages/about";
import { consult } from "~/content/pages/consult";
import { contact } from "~/content/pages/contact";
import { home } from "~/content/pages/home";
import { notFound } from "~/content/pages/not-found";
import { privacy } from "~/content/pages/privacy";
import { projects } from "~/content/pages/projects";
import { servicesOverview } from "~/content/pages/services";
import { terms } from "~/content/pages/terms";
import { SERVICE_GROUPS, SERVICE_PAGES } from "~/content/services";
import type { Content } from "./fields";
import { FIXED_KINDS, type FixedKind } from "./kinds";
import { type PageKind, SCHEMAS } from "./schemas";
import { placesIn, readContent } from "./stored";

export { STARTING_CLAIMS } from "~/content/claims";

export interface StartingPage {
  id: string;
  kind: PageKind;
  content: Content;
}

function starting(id: string, kind: PageKind, written: object): StartingPage {
  return { id, kind, content: readContent(SCHEMAS[kind], written) };
}

const ADDED_PAGES = [
  ...SERVICE_GROUPS.map(({ id, ...group }) => starting(id, "group", group)),
  ...SERVICE_PAGES.map((page) => starting(page.slug, "service", page)),
  ...CASE_STUDIES.map(({ id, ...study }) => starting(id, "study", study)),
];

export function startingPages(): StartingPage[] {
  const fixed: Record<FixedKind, object> = {
    ...{ company: company(), frame, home, about, services: servicesOverview },
    ...{ projects, consult, contact, terms, privacy, notFound },
  };
  return [...FIXED_KINDS.map((kind) => starting(kind, kind, fixed[kind])), ...ADDED_PAGES];
}

/** The bundled drawings, by path, with their descriptions. */
export const ARTWORK: ReadonlyMap<string, string> = new Map(
  startingPages()
    .flatMap(({ kind, content }) => [...placesIn(SCHEMAS[kind], content)])
    .filter(({ field, value }) => field.kind === "image" && value)
    .map(({ value, parent }) => [String(value), String(parent.imageAlt)] as const)
    // Where a drawing is only decoration it has no description, and a later entry wins.
    .sort(([, first], [, second]) => Number(Boolean(first)) - Number(Boolean(second))),
);
