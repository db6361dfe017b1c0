import type { Settings } from "../settings/defaults";
import { INTRO_CALL_PATH } from "./addresses";
import { FIXED_PAGES, type FixedKind } from "./kinds";
import type { Copy } from "./schemas";
import type { Site } from "./site.server";

export interface SiteLink {
  to: string;
  label: string;
}

export interface MenuGroup {
  id: string;
  name: string;
  blurb: string;
  color: string;
  links: SiteLink[];
}

/** What surrounds every public page. All of it is sent with each, so it is kept small. */
export interface Frame extends Omit<Copy<"frame">, "links"> {
  officeHours: string;
  beforeServices: SiteLink[];
  servicesLabel: string;
  allServicesLabel: string;
  /** The groups that have a page. */
  menu: MenuGroup[];
  afterServices: SiteLink[];
  footer: SiteLink[];
  hiddenPaths: string[];
  /** In portal-only mode, where the logo and contact links lead on the agency's own website. */
  homeUrl?: string;
  contactUrl?: string;
  /** The button that calls to action add while free intro calls are on. */
  introCall?: SiteLink;
  previewOf?: string;
}

export function frameOf(
  site: Omit<Site, "frame">,
  { ownSite, offersCall }: { ownSite?: Settings["website"]; offersCall: boolean },
): Frame {
  const { pages, groups, texts, hiddenPaths, previewOf } = site;
  const { links: labels, ...words } = pages.frame;

  const contactUrl = ownSite?.contactUrl ?? undefined;
  const pathOf = (kind: FixedKind): string =>
    (kind === "contact" && contactUrl) || (FIXED_PAGES[kind].path ?? "/");

  /** Emptying a label takes the link away, and leaves the page. */
  function links(...kinds: Exclude<keyof typeof labels, "allServices">[]): SiteLink[] {
    return kinds
      .map((kind) => ({ to: pathOf(kind), label: labels[kind] }))
      .filter(({ to, label }) => label && !hiddenPaths.includes(to));
  }

  function linkTo({ path, name }: { path: string; name: string }): SiteLink {
    return { to: path, label: name };
  }

  const callLinks = offersCall ? [{ to: INTRO_CALL_PATH, label: "Free Call" }] : [];
  return {
    ...words,
    officeHours: pages.company.officeHours,
    beforeServices: links("about"),
    servicesLabel: labels.services || "Services",
    allServicesLabel: labels.allServices,
    menu: groups
      .filter(({ services }) => services.length > 0)
      .map(({ id, name, blurb, color, services }) => ({
        ...{ id, name, blurb, color },
        links: services.map(linkTo),
      })),
    afterServices: [
      ...links("projects"),
      ...texts.filter(({ isInHeader }) => isInHeader).map(linkTo),
      ...callLinks,
      ...links("consult", "contact"),
    ],
    footer: [
      ...links("about", "services", "projects"),
      ...callLinks,
      ...links("consult", "contact"),
      ...texts.filter(({ isInFooter }) => isInFooter).map(linkTo),
      ...links("terms", "privacy"),
    ],
    hiddenPaths,
    homeUrl: ownSite?.url ?? undefined,
    contactUrl,
    introCall: offersCall ? { to: INTRO_CALL_PATH, label: "Book a Free Call" } : undefined,
    previewOf,
  };
}
