import { publishedSite } from "~/domain/pages/store.server";
import { siteUrl } from "~/domain/settings/store.server";
import { guard } from "~/web/request/gate.server";

const PRIVATE_PREFIXES = [
  "/admin",
  "/consultant",
  "/client",
  "/invoice",
  "/quote/",
  "/payment-success",
  "/webhooks",
];

/** A rule matches any address that starts with it, such as a text page's `/client-stories`. */
function looksPrivate(path: string): boolean {
  return PRIVATE_PREFIXES.some((prefix) => path.startsWith(prefix));
}

// Open during maintenance, since a crawler that gets an error here stops visiting the whole site.
export const loader = guard("open", () => {
  const exceptions = publishedSite().paths.filter(looksPrivate);
  const lines = [
    "User-agent: *",
    ...exceptions.map((path) => `Allow: ${path}`),
    ...PRIVATE_PREFIXES.map((prefix) => `Disallow: ${prefix}`),
    "",
    `Sitemap: ${siteUrl("/sitemap.xml")}\n`,
  ];
  return new Response(lines.join("\n"), {
    headers: { "Content-Type": "text/plain; charset=utf-8" },
  });
});
