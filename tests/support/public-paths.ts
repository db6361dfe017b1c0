import { pagesOf } from "~/domain/pages/page.server";
import { buildSite } from "~/domain/pages/site.server";
import { DEFAULT_SETTINGS } from "~/domain/settings/defaults";

/** The public site before an owner has changed it. */
export const STARTING_SITE = buildSite(pagesOf([]), DEFAULT_SETTINGS);

export const PUBLIC_PATHS = STARTING_SITE.paths;
