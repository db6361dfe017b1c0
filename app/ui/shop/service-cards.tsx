import clsx from "clsx";
import type { ReactNode } from "react";
import { CONSULTING_SERVICES, OTHER_SERVICE } from "~/content/consult";
import { formatMoney } from "~/domain/basics/format";
import { priceFor } from "~/domain/catalog/products";
import type { NamedService } from "~/domain/catalog/services";
import type { Offer } from "~/domain/shop/offer.server";
import { CardLink, CardPrice, FeatureList, LINKED_CARD, SHOP_CARD } from "./card-parts";
import { serviceLook } from "./service-look";

function ServiceCard({
  service: { id, name },
  offer,
}: {
  service: NamedService;
  offer: Offer;
}): ReactNode {
  const { icon: Icon, surface } = serviceLook(id);
  const { description, features } = CONSULTING_SERVICES[id] ?? OTHER_SERVICE;
  const priceOf = (minutes: number): string =>
    formatMoney(priceFor(id, { minutes, discountPercent: 0 }, offer));
  return (
    <li className={clsx(SHOP_CARD, LINKED_CARD, surface, "p-6")}>
      <Icon className="mb-3 size-9 sm:mb-10 sm:size-10" strokeWidth={1.5} />
      <CardLink to={{ service: id }}>{name}</CardLink>
      <p className="mt-2 mb-5 flex-1 border-b border-ink/20 pb-5">{description}</p>
      <FeatureList features={features} />
      <CardPrice
        price={priceOf(60)}
        note={offer.testMode ? "an hour" : `an hour · ${priceOf(1)} a minute`}
      />
    </li>
  );
}

export function ServiceCards({ offer }: { offer: Offer }): ReactNode {
  return (
    <ul className="grid grid-cols-1 gap-4 sm:grid-cols-2 xl:grid-cols-4">
      {offer.services.map((service) => (
        <ServiceCard key={service.id} service={service} offer={offer} />
      ))}
    </ul>
  );
}
