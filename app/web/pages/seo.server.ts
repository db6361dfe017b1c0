import type { MetaDescriptor } from "@remix-run/node";
import { sharePath } from "~/domain/brand/files.server";
import type { PictureCopy, Seo } from "~/domain/pages/schemas";
import type { Site } from "~/domain/pages/site.server";
import { settings, siteUrl } from "~/domain/settings/store.server";

interface PublicPage {
  path: string;
  seo: Seo;
  /** Its words stand in for a search title or description that was left empty. */
  hero: PictureCopy & { headline: string; lede?: string };
  structuredData?: object[];
}

/** Social sites take no SVG, so a page with a drawing shares the site's own card. */
function shareImage(picture: PictureCopy | undefined): MetaDescriptor[] {
  if (picture && /\.(png|jpe?g|webp)$/i.test(picture.image)) {
    return [
      { property: "og:image", content: siteUrl(picture.image) },
      { property: "og:image:alt", content: picture.imageAlt },
    ];
  }
  return [
    { property: "og:image", content: siteUrl(sharePath()) },
    { property: "og:image:width", content: "1200" },
    { property: "og:image:height", content: "630" },
    { property: "og:image:alt", content: settings().brand.share?.alt ?? settings().site.name },
  ];
}

/** A public page's search metadata. Its loader returns this as `meta`, for `publicMeta` to show. */
export function describePage(site: Site, page: PublicPage): MetaDescriptor[] {
  const { path, seo, hero, structuredData = [] } = page;
  const siteName = settings().site.name;
  const url = siteUrl(path);
  const title = seo.title || hero.headline || siteName;
  const description = seo.description || hero.lede || title;
  const keywords = seo.keywords.join(", ");
  return [
    { title: `${title} · ${siteName}` },
    { name: "description", content: description },
    ...(keywords ? [{ name: "keywords", content: keywords }] : []),
    ...(site.previewOf ? [{ name: "robots", content: "noindex" }] : []),
    { tagName: "link", rel: "canonical", href: url },
    { property: "og:type", content: "website" },
    { property: "og:site_name", content: siteName },
    { property: "og:title", content: title },
    { property: "og:description", content: description },
    { property: "og:url", content: url },
    // A link to the site itself shows the image that was chosen for that.
    ...shareImage(path === "/" && settings().brand.share ? undefined : hero),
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
