import { Link } from "@remix-run/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import type { PictureCopy } from "~/domain/pages/schemas";
import { Dial } from "../dial";
import { Picture } from "../picture";

/** What a link to a service page shows. */
export interface ServiceCard extends PictureCopy {
  path: string;
  name: string;
  headline: string;
}

interface CardPictureProps {
  picture: PictureCopy | undefined;
  className: string;
  /** Around a drawing. A photo fills that room too. */
  padding: string;
}

/** A dark tile, which is as high with a photo or no picture as with a drawing. */
export function CardPicture({ picture, className, padding }: CardPictureProps): ReactNode {
  const zoom = "transition-transform duration-500 group-hover:scale-105";
  const isDrawing = picture?.image.endsWith(".svg");
  return (
    <div className={clsx("relative overflow-hidden bg-ink", className, padding)}>
      {!isDrawing && (
        <div className="flex aspect-2/1 justify-center">
          <Dial fraction={0.75} className="h-full" />
        </div>
      )}
      {picture && (
        <Picture
          picture={picture}
          size={[600, 300]}
          className={clsx(zoom, !isDrawing && "absolute inset-0 h-full rounded-none! bg-ink")}
        />
      )}
    </div>
  );
}

function columnsFor(count: number): string {
  if (count === 1) return "md:grid-cols-2 lg:grid-cols-3";
  return count > 5
    ? "md:grid-cols-3 lg:grid-cols-4"
    : "md:grid-cols-[repeat(auto-fit,minmax(8rem,1fr))]";
}

export function ServiceCards({ cards }: { cards: ServiceCard[] }): ReactNode {
  return (
    <ul className={clsx("grid grid-cols-1 gap-x-4 gap-y-5 md:gap-y-8", columnsFor(cards.length))}>
      {cards.map((card) => (
        <li
          key={card.path}
          className="group relative grid grid-cols-[7.5rem_1fr] items-center gap-4 md:block"
        >
          <CardPicture picture={card} className="rounded-card" padding="px-1 py-4 lg:py-7" />
          <div>
            <h3 className="text-lg leading-tight group-hover:text-brand md:mt-4">
              <Link to={card.path} className="card-link">
                {card.name}
              </Link>
            </h3>
            <p className="mt-1 text-sm text-muted">{card.headline}</p>
          </div>
        </li>
      ))}
    </ul>
  );
}
