import type { MetaDescriptor } from "@remix-run/node";
import type { RootData } from "./root-data";

type Matches = { id: string; data: unknown }[];

/** Undefined when the root loader refused the request. */
function rootDataOf(matches: Matches): RootData | undefined {
  return matches.find(({ id }) => id === "root")?.data as RootData | undefined;
}

/** The `meta` export of a page that search engines must not list. */
export function privateMeta(title: string): (args: { matches: Matches }) => MetaDescriptor[] {
  return ({ matches }) => [
    { title: [title, rootDataOf(matches)?.site.name].filter(Boolean).join(" · ") },
    { name: "robots", content: "noindex" },
  ];
}

/** The `meta` export of a public page, whose loader returns `meta` from `describePage`. */
export function publicMeta(args: { data: unknown; matches: Matches }): MetaDescriptor[] {
  const data = args.data as { meta?: MetaDescriptor[] } | undefined;
  return data?.meta ?? privateMeta("Page unavailable")(args);
}
