import { clsx } from "clsx";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { priceFor } from "~/domain/catalog/products";
import type { Offer } from "~/domain/shop/offer.server";
import type { ShownService } from "~/web/pages/shop.server";
import { cardGrid, CardLink, CardPrice, FeatureList, LINKED_CARD, SHOP_CARD } from "./card-parts";
import { ServiceGlyph } from "./service-glyph";
import { SURFACES } from "./service-look";

function ServiceCard({ service, offer }: { service: ShownService; offer: Offer }): ReactNode {
  const { id, name, color, icon, description, points } = service;
  const priceOf = (minutes: number): string =>
    formatMoney(priceFor(id, { minutes, discountPercent: 0 }, offer));
  return (
    <li className={clsx(SHOP_CARD, LINKED_CARD, SURFACES[color], "p-6")}>
      <ServiceGlyph image={icon} className="mb-3 size-9 sm:mb-10 sm:size-10" />
      <CardLink to={{ service: id }}>{name}</CardLink>
      <p className={clsx("mt-2 flex-1", points.length > 0 && "mb-5 border-b border-ink/20 pb-5")}>
        {description}
      </p>
      <FeatureList features={points} />
      <CardPrice
        price={priceOf(60)}
        note={offer.testMode ? "an hour" : `an hour · ${priceOf(1)} a minute`}
      />
    </li>
  );
}

export function ServiceCards({
  services,
  offer,
}: {
  services: ShownService[];
  offer: Offer;
}): ReactNode {
  return (
    <ul className={cardGrid(services.length)}>
      {services.map((service) => (
        <ServiceCard key={service.id} service={service} offer={offer} />
      ))}
    </ul>
  );
}
