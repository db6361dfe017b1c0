import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import type { ServiceCard } from "~/content/services";
import { Picture } from "../picture";

export function ServiceCards({ cards }: { cards: ServiceCard[] }): ReactNode {
  return (
    <ul className="grid grid-cols-1 gap-x-4 gap-y-5 md:grid-cols-[repeat(auto-fit,minmax(8rem,1fr))] md:gap-y-8">
      {cards.map(({ slug, name, headline, image }) => (
        <li
          key={slug}
          className="group relative grid grid-cols-[7.5rem_1fr] items-center gap-4 md:block"
        >
          <div className="overflow-hidden rounded-card bg-ink px-1 py-4 lg:py-7">
            <Picture
              picture={{ image, imageAlt: "" }}
              size={[600, 300]}
              className="transition-transform duration-500 group-hover:scale-105"
            />
          </div>
          <div>
            <h3 className="text-lg leading-tight group-hover:text-brand md:mt-4">
              <Link to={`/services/${slug}`} className="card-link">
                {name}
              </Link>
            </h3>
            <p className="mt-1 text-sm text-muted">{headline}</p>
          </div>
        </li>
      ))}
    </ul>
  );
}
