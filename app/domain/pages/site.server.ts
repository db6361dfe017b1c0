/** The public site as visitors get it, worked out from its pages and the settings. */
import type { Settings } from "../settings/defaults";
import { type Facts, factsOf } from "./facts";
import { type Frame, frameOf } from "./frame";
import { offersIntroCalls } from "./intro-offer.server";
import { type AddedKind, FIXED_KINDS, FIXED_PAGES, type FixedKind, MARKETING_KINDS } from "./kinds";
import type { Page } from "./page.server";
import type { Copy, PageKind } from "./schemas";
import { show } from "./show";

type Added<Kind extends AddedKind> = Copy<Kind> & { id: string };

export type ServicePage = Added<"service"> & { path: string; color: string };
export type ServiceGroup = Added<"group"> & { services: ServicePage[] };
export type TextPage = Added<"text"> & { path: string };
export type CaseStudy = Omit<Added<"study">, "services"> & {
  services: { path: string; name: string }[];
};

export interface Site {
  pages: { [Kind in FixedKind]: Copy<Kind> };
  /** Those without a page too, which only the contact form offers. */
  groups: ServiceGroup[];
  /** In the menu's order. */
  services: ServicePage[];
  studies: CaseStudy[];
  texts: TextPage[];
  /** Every page that search engines should list. */
  paths: string[];
  hiddenPaths: string[];
  frame: Frame;
  facts: Facts;
  /** The page whose draft stands in for what is published. */
  previewOf?: string;
}

/** Holds the service pages that have no group. */
export const NO_GROUP = "services";

/** A page in a hidden group is hidden with it. One whose group has gone is listed without. */
function grouped(
  groups: Added<"group">[],
  services: Added<"service">[],
  { hiddenIds, label }: { hiddenIds: string[]; label: string },
): ServiceGroup[] {
  const loose = { id: NO_GROUP, name: label || "Services", blurb: "", color: "lime", topics: [] };
  const homeOf = ({ group }: Added<"service">): string =>
    hiddenIds.includes(group) || groups.some(({ id }) => id === group) ? group : NO_GROUP;
  return [...groups, { ...loose, image: "", imageAlt: "" }]
    .map((group) => ({
      ...group,
      services: services
        .filter((page) => homeOf(page) === group.id)
        .map((page) => ({
          ...page,
          group: group.id,
          color: group.color,
          path: `/services/${page.slug}`,
        })),
    }))
    .filter(({ id, services: members }) => id !== NO_GROUP || members.length > 0);
}

export function buildSite(allPages: Page[], settings: Settings, previewOf?: string): Site {
  const kept = allPages.filter(({ isDeleted }) => !isDeleted);
  const liveOf = (id: string): Page["live"] => kept.find((page) => page.id === id)?.live ?? null;
  const hiddenIds = kept.filter(({ isHidden }) => isHidden).map(({ id }) => id);
  const facts = factsOf(liveOf("company") ?? {}, settings);
  // A marketing page is previewed among the others, as it would be with the mode off.
  const isPortalOnly =
    settings.website.mode !== "full" &&
    !kept.some(({ id, kind }) => id === previewOf && MARKETING_KINDS.includes(kind));
  const isTurnedOff = (kind: PageKind): boolean => isPortalOnly && MARKETING_KINDS.includes(kind);

  function added<Kind extends AddedKind>(kind: Kind): Added<Kind>[] {
    if (isTurnedOff(kind)) return [];
    return kept.flatMap(({ id, live, isHidden, kind: own }) =>
      own === kind && live && !isHidden ? [{ ...show(kind, live, facts), id }] : [],
    );
  }

  const pages = Object.fromEntries(
    FIXED_KINDS.map((kind) => [kind, show(kind, liveOf(kind) ?? {}, facts)]),
  ) as Site["pages"];
  const label = pages.frame.links.services;
  const groups = grouped(added("group"), added("service"), { hiddenIds, label });
  const services = groups.flatMap((group) => group.services);
  const texts = added("text").map((page) => ({ ...page, path: `/${page.slug}` }));
  const studies = added("study").map((study) => ({
    ...study,
    services: services
      .filter(({ id }) => study.services.includes(id))
      .map(({ path, name }) => ({ path, name })),
  }));

  /** A page that only lists others is hidden while there are none. */
  function isOff(kind: FixedKind): boolean {
    if (kind === previewOf) return false;
    if (isTurnedOff(kind)) return true;
    if (kind === "services" && services.length === 0) return true;
    if (kind === "projects" && studies.length === 0) return true;
    return hiddenIds.includes(kind);
  }

  const hiddenPaths = FIXED_KINDS.filter(isOff).flatMap((kind) => FIXED_PAGES[kind].path ?? []);
  const paths = [
    ...FIXED_KINDS.flatMap((kind) => [
      ...(isOff(kind) ? [] : [FIXED_PAGES[kind].path ?? []].flat()),
      ...(kind === "services" ? services.map(({ path }) => path) : []),
    ]),
    ...texts.map(({ path }) => path),
  ];
  const site = { pages, groups, services, studies, texts, paths, hiddenPaths, facts, previewOf };
  const frame = frameOf(site, {
    ownSite: isPortalOnly ? settings.website : undefined,
    offersCall: offersIntroCalls(settings),
  });
  return { ...site, frame };
}
