/** What search engines are told about the agency, in schema.org's terms. */
import { AREA_SERVED, FOUNDED, OFFER_CATALOG } from "~/content/company";
import type { ServicePage } from "~/content/services";
import { type Catalog, soldServices } from "~/domain/catalog/store.server";
import { settings, siteUrl } from "~/domain/settings/store.server";

const areaServed = { "@type": "Country", name: AREA_SERVED };

export function organizationData(): object {
  const { name, phone, email, address } = settings().site;
  return {
    "@type": "Organization",
    name,
    url: siteUrl("/"),
    logo: siteUrl("/apple-touch-icon.png"),
    telephone: phone,
    email,
    address,
    foundingDate: FOUNDED,
  };
}

export function serviceData(page: ServicePage): object {
  return {
    "@type": "Service",
    name: page.name,
    description: page.seo.description,
    url: siteUrl(`/services/${page.slug}`),
    provider: organizationData(),
    areaServed,
    hasOfferCatalog: {
      "@type": "OfferCatalog",
      name: page.name,
      itemListElement: OFFER_CATALOG.map((name) => ({
        "@type": "Offer",
        itemOffered: { "@type": "Service", name },
      })),
    },
  };
}

function hourlyOffer({ id, name, rateCents }: Catalog["services"][number]): object {
  const price = { price: (rateCents / 100).toFixed(2), priceCurrency: "USD" };
  return {
    "@type": "Offer",
    name,
    url: siteUrl(`/consult?service=${id}`),
    ...price,
    priceSpecification: { "@type": "UnitPriceSpecification", ...price, unitCode: "HUR" },
  };
}

/** Consulting time at the current hourly rates. Test prices never show here. */
export function consultingData(): object {
  return {
    "@type": "Service",
    name: "Technology Consulting",
    url: siteUrl("/consult"),
    provider: organizationData(),
    areaServed,
    offers: soldServices().map(hourlyOffer),
  };
}
