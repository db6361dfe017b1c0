import clsx from "clsx";
import type { ReactNode } from "react";
import { SESSION_TYPE_COPY } from "~/content/consult";
import { formatCount, formatMoney } from "~/domain/basics/format";
import { type OfferedProduct, priceFor } from "~/domain/catalog/products";
import { productsOf, type SessionType, typesAmong } from "~/domain/catalog/selection";
import type { Offer } from "~/domain/shop/offer.server";
import { CardLink, CardPrice, LINKED_CARD, SchedulingBadge, SHOP_CARD } from "./card-parts";
import { TimePicture } from "./time-picture";

const PICTURED_MINUTES: Record<SessionType, number> = { minutes: 15, hours: 180, packages: 1200 };

interface TypeCardsProps {
  service: string;
  offer: Offer;
}

/** "15 to 60 minutes", "1 to 4 hours" */
function sizeRange(type: SessionType, products: OfferedProduct[]): string {
  const sizes = products.map(({ minutes }) => minutes);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const isInHours = type !== "minutes" && least % 60 === 0 && most % 60 === 0;
  const step = isInHours ? 60 : 1;
  const largest = formatCount(most / step, isInHours ? "hour" : "minute");
  return least === most ? largest : `${least / step} to ${largest}`;
}

function TypeCard({ service, type, offer }: TypeCardsProps & { type: SessionType }): ReactNode {
  const { name, text } = SESSION_TYPE_COPY[type];
  const products = productsOf(type, offer.products);
  const prices = products.map((product) => priceFor(service, product, offer));
  return (
    <li className={clsx(SHOP_CARD, LINKED_CARD, "border bg-white p-2")}>
      <TimePicture service={service} minutes={PICTURED_MINUTES[type]} />
      <div className="flex flex-1 flex-col p-4 pt-5">
        <CardLink to={{ service, type }}>{name}</CardLink>
        <p className="mt-2 mb-4 flex-1 text-muted">{text}</p>
        <div>
          <SchedulingBadge type={type} />
        </div>
        <CardPrice
          price={`From ${formatMoney(Math.min(...prices))}`}
          note={sizeRange(type, products)}
        />
      </div>
    </li>
  );
}

export function TypeCards(props: TypeCardsProps): ReactNode {
  return (
    <ul className="grid grid-cols-1 gap-4 lg:grid-cols-3">
      {typesAmong(props.offer.products).map((type) => (
        <TypeCard key={type} {...props} type={type} />
      ))}
    </ul>
  );
}
