import clsx from "clsx";
import type { ReactNode } from "react";
import { CONSULTING_SERVICES } from "~/content/consult";
import { formatMoney } from "~/domain/basics/format";
import { priceFor, type Pricing } from "~/domain/catalog/products";
import { SERVICE_IDS, type ServiceId, serviceName } from "~/domain/catalog/services";
import { CardLink, CardPrice, FeatureList, LINKED_CARD, SHOP_CARD } from "./card-parts";
import { SERVICE_LOOKS } from "./service-look";

function ServiceCard({ service, pricing }: { service: ServiceId; pricing: Pricing }): ReactNode {
  const { icon: Icon, surface } = SERVICE_LOOKS[service];
  const { description, features } = CONSULTING_SERVICES[service];
  const priceOf = (minutes: number): string =>
    formatMoney(priceFor(service, { minutes, discountPercent: 0 }, pricing));
  return (
    <li className={clsx(SHOP_CARD, LINKED_CARD, surface, "p-6")}>
      <Icon className="mb-3 size-9 sm:mb-10 sm:size-10" strokeWidth={1.5} />
      <CardLink to={{ service }}>{serviceName(service)}</CardLink>
      <p className="mt-2 mb-5 flex-1 border-b border-ink/20 pb-5">{description}</p>
      <FeatureList features={features} />
      <CardPrice
        price={priceOf(60)}
        note={pricing.testMode ? "an hour" : `an hour · ${priceOf(1)} a minute`}
      />
    </li>
  );
}

export function ServiceCards({ pricing }: { pricing: Pricing }): ReactNode {
  return (
    <ul className="grid grid-cols-1 gap-4 sm:grid-cols-2 xl:grid-cols-4">
      {SERVICE_IDS.map((service) => (
        <ServiceCard key={service} service={service} pricing={pricing} />
      ))}
    </ul>
  );
}
