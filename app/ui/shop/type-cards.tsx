import clsx from "clsx";
import type { ReactNode } from "react";
import { SESSION_TYPE_COPY } from "~/content/consult";
import { formatMoney } from "~/domain/basics/format";
import { priceFor, type Pricing } from "~/domain/catalog/products";
import { productsOf, SESSION_TYPES, type SessionType } from "~/domain/catalog/selection";
import type { ServiceId } from "~/domain/catalog/services";
import { CardLink, CardPrice, LINKED_CARD, SchedulingBadge, SHOP_CARD } from "./card-parts";
import { TimePicture } from "./time-picture";

const PICTURED_MINUTES: Record<SessionType, number> = { minutes: 15, hours: 180, packages: 1200 };

interface TypeCardsProps {
  service: ServiceId;
  pricing: Pricing;
}

function TypeCard({ service, type, pricing }: TypeCardsProps & { type: SessionType }): ReactNode {
  const { name, size, text } = SESSION_TYPE_COPY[type];
  const prices = productsOf(type).map((product) => priceFor(service, product, pricing));
  return (
    <li className={clsx(SHOP_CARD, LINKED_CARD, "border bg-white p-2")}>
      <TimePicture service={service} minutes={PICTURED_MINUTES[type]} />
      <div className="flex flex-1 flex-col p-4 pt-5">
        <CardLink to={{ service, type }}>{name}</CardLink>
        <p className="mt-2 mb-4 flex-1 text-muted">{text}</p>
        <div>
          <SchedulingBadge type={type} />
        </div>
        <CardPrice price={`From ${formatMoney(Math.min(...prices))}`} note={size} />
      </div>
    </li>
  );
}

export function TypeCards(props: TypeCardsProps): ReactNode {
  return (
    <ul className="grid grid-cols-1 gap-4 lg:grid-cols-3">
      {SESSION_TYPES.map((type) => (
        <TypeCard key={type} {...props} type={type} />
      ))}
    </ul>
  );
}
