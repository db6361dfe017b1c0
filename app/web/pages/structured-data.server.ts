/** What search engines are told about the agency, in schema.org's terms. */
import { amountText, currencyCode } from "~/domain/basics/currency";
import { brandQuery } from "~/domain/brand/files.server";
import { type Catalog, shopServices } from "~/domain/catalog/store.server";
import { imagePath, PLAIN_FILES } from "~/domain/images/image";
import type { ServicePage, Site } from "~/domain/pages/site.server";
import { settings, siteUrl } from "~/domain/settings/store.server";

function areaServed(site: Site): object | undefined {
  const name = site.pages.company.search.areaServed;
  return name ? { "@type": "Country", name } : undefined;
}

function logoPath(): string {
  const { logo } = settings().brand;
  return logo ? imagePath(logo.imageId, PLAIN_FILES.logo) : `/apple-touch-icon.png${brandQuery()}`;
}

export function organizationData(site: Site): object {
  const { name, phone, email, address } = settings().site;
  return {
    "@type": "Organization",
    name,
    url: site.frame.homeUrl ?? siteUrl("/"),
    logo: siteUrl(logoPath()),
    telephone: phone,
    email,
    address,
    foundingDate: site.pages.company.founded || undefined,
  };
}

export function serviceData(site: Site, page: ServicePage): object {
  const { offers } = site.pages.company.search;
  return {
    "@type": "Service",
    name: page.name,
    description: page.seo.description || page.hero.lede || undefined,
    url: siteUrl(page.path),
    provider: organizationData(site),
    areaServed: areaServed(site),
    ...(offers.length > 0 && {
      hasOfferCatalog: {
        "@type": "OfferCatalog",
        name: page.name,
        itemListElement: offers.map((name) => ({
          "@type": "Offer",
          itemOffered: { "@type": "Service", name },
        })),
      },
    }),
  };
}

function hourlyOffer({ id, name, rateCents }: Catalog["services"][number]): object {
  const price = { price: amountText(rateCents), priceCurrency: currencyCode() };
  return {
    "@type": "Offer",
    name,
    url: siteUrl(`/consult?service=${id}`),
    ...price,
    priceSpecification: {
      "@type": "UnitPriceSpecification",
      ...price,
      unitCode: "HUR",
      ...(settings().tax.defaultRateId && { valueAddedTaxIncluded: false }),
    },
  };
}

/** Consulting time at the current hourly rates. Test prices never show here. */
export function consultingData(site: Site): object {
  return {
    "@type": "Service",
    name: site.pages.company.search.consulting || "Consulting",
    url: siteUrl("/consult"),
    provider: organizationData(site),
    areaServed: areaServed(site),
    offers: shopServices().map(hourlyOffer),
  };
}
