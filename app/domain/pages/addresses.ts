/** The first segments that routes and static files use, or are promised to. A test keeps it whole. */
const RESERVED = new Set([
  ...["about", "admin", "api", "art", "assets", "book", "brand", "change-email", "client"],
  ...["consult", "consultant", "contact", "forgot-password", "healthz", "images", "invitation"],
  ...["invoice", "live", "login", "logout", "payment-success", "privacy", "projects", "quote"],
  ...["resend-verification", "services", "set-password", "signup", "site-status", "terms"],
  ...["verify-email", "webhooks"],
]);

export const INTRO_CALL_PATH = "/book";

export const SLUG = /^[a-z\d]+(?:-[a-z\d]+)*$/;

export function isReserved(segment: string): boolean {
  return RESERVED.has(segment);
}

/** Forgives capitals, spaces, and the slashes and `/services/` of a whole path. */
export function tidySlug(typed: string): string {
  return typed
    .toLowerCase()
    .replace(/^\/?services\/(?=.)|^\/|\/$/g, "")
    .replaceAll(" ", "-");
}
