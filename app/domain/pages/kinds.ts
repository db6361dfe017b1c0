import type { PageKind } from "./schemas";

export const PAGES_PATH = "/admin/pages";

/** The kinds of which an owner adds, reorders and deletes pages. */
export const COLLECTIONS = {
  service: { title: "Service pages", noun: "Service Page", max: 60 },
  group: { title: "Service groups", noun: "Group", max: 12 },
  study: { title: "Case studies", noun: "Case Study", max: 40 },
  text: { title: "Text pages", noun: "Text Page", max: 30 },
};

export type AddedKind = keyof typeof COLLECTIONS;
export type FixedKind = Exclude<PageKind, AddedKind>;

/** The pages that every site has. Each one's id is its kind. */
export const FIXED_PAGES: Record<FixedKind, { title: string; path?: string; canHide?: true }> = {
  company: { title: "Company facts" },
  frame: { title: "Header, footer and sign-in" },
  home: { title: "Home", path: "/" },
  about: { title: "About", path: "/about", canHide: true },
  services: { title: "Services overview", path: "/services", canHide: true },
  projects: { title: "Projects", path: "/projects", canHide: true },
  consult: { title: "Consult", path: "/consult" },
  contact: { title: "Contact", path: "/contact", canHide: true },
  terms: { title: "Terms", path: "/terms", canHide: true },
  privacy: { title: "Privacy", path: "/privacy", canHide: true },
  notFound: { title: "Page not found" },
};

/** What portal-only mode turns off. */
export const MARKETING_KINDS: PageKind[] = [
  "home",
  "about",
  "services",
  "projects",
  "contact",
  "service",
  "group",
  "study",
];

export const ADDED_KINDS = Object.keys(COLLECTIONS) as AddedKind[];
export const FIXED_KINDS = Object.keys(FIXED_PAGES) as FixedKind[];

export function isAddedKind(kind: string): kind is AddedKind {
  return Object.hasOwn(COLLECTIONS, kind);
}

export function editorPath(id: string): string {
  return `${PAGES_PATH}/${id}`;
}

export const GROUP_COLOR_NAMES = ["lime", "lilac", "sky", "coral"] as const;

export const BENEFIT_ICONS = [
  ...["check", "bell", "cart", "chart", "clock", "code", "database", "devices"],
  ...["expand", "eye", "file", "layers", "lock", "message", "palette", "pen"],
  ...["plug", "refresh", "search", "shield", "sparkles", "target", "users", "zap"],
];
