import { siteUrl } from "~/domain/settings/store.server";
import { guard } from "~/web/request/gate.server";

const PRIVATE_PREFIXES = ["/admin", "/consultant", "/client", "/payment-success", "/webhooks"];

// Open during maintenance, since a crawler that gets an error here stops visiting the whole site.
export const loader = guard("open", () => {
  const lines = [
    "User-agent: *",
    ...PRIVATE_PREFIXES.map((prefix) => `Disallow: ${prefix}`),
    "",
    `Sitemap: ${siteUrl("/sitemap.xml")}\n`,
  ];
  return new Response(lines.join("\n"), {
    headers: { "Content-Type": "text/plain; charset=utf-8" },
  });
});
