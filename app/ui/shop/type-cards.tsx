import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { ServiceColor } from "~/domain/catalog/store.server";
import type { ShownType } from "~/web/pages/shop.server";
import { CardLink, CardPrice, LINKED_CARD, SchedulingBadge, SHOP_CARD } from "./card-parts";
import { TimePicture } from "./time-picture";

interface TypeCardsProps {
  service: { id: string; color: ServiceColor };
  types: ShownType[];
}

export function TypeCards({ service, types }: TypeCardsProps): ReactNode {
  const columns = types.length > 2 ? "lg:grid-cols-3" : "md:grid-cols-2";
  return (
    <ul className={clsx("grid grid-cols-1 gap-4", columns)}>
      {types.map(({ type, name, text, price, sizes, picturedMinutes, validity }) => (
        <li key={type} className={clsx(SHOP_CARD, LINKED_CARD, "border bg-white p-2")}>
          <TimePicture color={service.color} minutes={picturedMinutes} />
          <div className="flex flex-1 flex-col p-4 pt-5">
            <CardLink to={{ service: service.id, type }}>{name}</CardLink>
            <p className="mt-2 mb-4 flex-1 text-muted">{text}</p>
            <div>
              <SchedulingBadge type={type} validity={validity} />
            </div>
            <CardPrice price={price} note={sizes} />
          </div>
        </li>
      ))}
    </ul>
  );
}
