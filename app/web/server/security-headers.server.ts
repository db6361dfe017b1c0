import { createHash } from "node:crypto";
import type { ServerResponse } from "node:http";
import { settings } from "~/domain/settings/store.server";
import { remixScriptsIn } from "~/internals/remix/inline-scripts";
import { env } from "~/platform/env.server";

const SELF = "'self'";
const CALENDLY = ["https://calendly.com", "https://*.calendly.com"];

/** For every response, static files included. */
export function setCommonHeaders(response: ServerResponse): void {
  response.setHeader("X-Content-Type-Options", "nosniff");
  response.setHeader("X-Frame-Options", "DENY");
  // Not `no-referrer`, under which browsers send this site's own forms with `Origin: null`.
  response.setHeader("Referrer-Policy", "same-origin");
  response.setHeader("Permissions-Policy", "camera=(), geolocation=(), microphone=()");
  if (env().APP_URL?.startsWith("https:")) {
    response.setHeader("Strict-Transport-Security", "max-age=31536000");
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin-allow-popups");
  }
}

/** Only Remix's own scripts are hashed, so one that got into the page's content would not run. */
function scriptHashes(html: string): string[] {
  return remixScriptsIn(html).map(
    (code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`,
  );
}

function checkoutOrigins(): string[] {
  const { STRIPE_API_URL } = env();
  const standIn = STRIPE_API_URL ? [new URL(STRIPE_API_URL).origin] : [];
  return ["https://checkout.stripe.com", ...standIn];
}

/** By hashes and not a nonce, so that a page and its policy can be cached together. */
export function contentSecurityPolicy(html: string): string {
  const calendly = settings().calendly.enabled ? CALENDLY : [];
  const directives = {
    "default-src": [SELF],
    "script-src": [SELF, ...scriptHashes(html), ...calendly],
    "style-src": [SELF, ...calendly],
    "style-src-attr": ["'unsafe-inline'"],
    "img-src": [SELF, "data:", ...calendly],
    "frame-src": [SELF, ...calendly],
    // Browsers apply this to the redirect that follows a form, too.
    "form-action": [SELF, ...checkoutOrigins(), ...calendly],
    "frame-ancestors": ["'none'"],
    "object-src": ["'none'"],
    "base-uri": ["'none'"],
  };
  return Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(" ")}`)
    .join("; ");
}
