import type { MetaDescriptor } from "@remix-run/node";
import type { Picture, Seo } from "~/content/types";
import { settings, siteUrl } from "~/domain/settings/store.server";

interface PublicPage {
  path: string;
  seo: Seo;
  hero?: Picture;
  structuredData?: object[];
}

/** Social sites take no SVG, so a page with a drawing shares the site's own card. */
function shareImage(picture: Picture | undefined): MetaDescriptor[] {
  if (picture && /\.(png|jpe?g|webp)$/i.test(picture.image)) {
    return [
      { property: "og:image", content: siteUrl(picture.image) },
      { property: "og:image:alt", content: picture.imageAlt },
    ];
  }
  return [
    { property: "og:image", content: siteUrl("/share.png") },
    { property: "og:image:width", content: "1200" },
    { property: "og:image:height", content: "630" },
    { property: "og:image:alt", content: settings().site.name },
  ];
}

/** A public page's search metadata. Its loader returns this as `meta`, for `publicMeta` to show. */
export function describePage(page: PublicPage): MetaDescriptor[] {
  const { path, seo, hero, structuredData = [] } = page;
  const siteName = settings().site.name;
  const url = siteUrl(path);
  return [
    { title: `${seo.title} · ${siteName}` },
    { name: "description", content: seo.description },
    { name: "keywords", content: seo.keywords.join(", ") },
    { tagName: "link", rel: "canonical", href: url },
    { property: "og:type", content: "website" },
    { property: "og:site_name", content: siteName },
    { property: "og:title", content: seo.title },
    { property: "og:description", content: seo.description },
    { property: "og:url", content: url },
    ...shareImage(hero),
    { name: "twitter:card", content: "summary_large_image" },
    ...structuredData.map((data) => ({
      "script:ld+json": { "@context": "https://schema.org", ...data },
    })),
  ];
}

export function describeMissingPage(): MetaDescriptor[] {
  return [
    { title: `Page Not Found · ${settings().site.name}` },
    { name: "robots", content: "noindex" },
  ];
}
