import { publishedSite } from "~/domain/pages/store.server";
import { siteUrl } from "~/domain/settings/store.server";
import { guard } from "~/web/request/gate.server";

function entry(path: string): string {
  const address = new URL(siteUrl(path)).href.replaceAll("&", "&amp;");
  return `  <url><loc>${address}</loc></url>`;
}

export const loader = guard("public", () => {
  const { paths, frame } = publishedSite();
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
    ...paths.map(entry),
    ...(frame.introCall ? [entry(frame.introCall.to)] : []),
    "</urlset>\n",
  ];
  return new Response(lines.join("\n"), {
    headers: { "Content-Type": "application/xml; charset=utf-8" },
  });
});
