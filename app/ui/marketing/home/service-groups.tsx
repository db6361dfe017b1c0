import { Link } from "@remix-run/react";
import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { HomeSection, PictureCopy } from "~/domain/pages/schemas";
import { useRoot } from "../../hooks/use-root";
import { groupSurface } from "../group-colors";
import { ArrowLink, Section, SectionIntro } from "../section";
import { CardPicture, type ServiceCard, ServiceCards } from "../service/service-cards";

interface ServiceGroupsProps {
  copy: HomeSection<"services">;
  /** In the menu's order. */
  pictures: PictureCopy[];
  /** A lone group shows these in place of itself. */
  cards: ServiceCard[];
}

/** More would make one card tower over the others. The menus list them all. */
const MOST_LINKS = 8;

function wideColumns(count: number): string {
  if (count === 2) return "";
  return [3, 5, 6, 9].includes(count) ? "lg:grid-cols-3" : "xl:grid-cols-4";
}

export function ServiceGroups({ copy, pictures, cards }: ServiceGroupsProps): ReactNode {
  const { menu, allServicesLabel } = useRoot().frame;
  if (menu.length === 0) return null;
  if (menu.length === 1) {
    return (
      <Section className="grid grid-cols-1 gap-12">
        <SectionIntro intro={copy} />
        <ServiceCards cards={cards.slice(0, MOST_LINKS)} />
        {cards.length > MOST_LINKS && <ArrowLink to="/services">{allServicesLabel}</ArrowLink>}
      </Section>
    );
  }
  return (
    <Section>
      <SectionIntro intro={copy} />
      <ul className={clsx("mt-12 grid grid-cols-1 gap-4 sm:grid-cols-2", wideColumns(menu.length))}>
        {menu.map((group, index) => (
          <li
            key={group.id}
            className={clsx(
              "row-span-4 grid grid-cols-1 grid-rows-subgrid gap-0 rounded-card rounded-tr-[4.5rem] p-2 [--focus-ring:var(--color-ink)]",
              groupSurface(group.color),
            )}
          >
            <CardPicture
              picture={pictures[index]}
              className="rounded-xl rounded-tr-[4rem]"
              padding="px-2 py-6"
            />
            <h3 className="px-4 pt-6 text-[1.7rem] leading-tight">{group.name}</h3>
            <div className="px-4 pt-1.5 pb-5">{group.blurb}</div>
            <ul className="px-4 pb-1">
              {group.links.slice(0, MOST_LINKS).map(({ to, label }) => (
                <li key={to} className="border-t border-ink/20">
                  <Link to={to} className="arrow-link w-full justify-between py-2.5 text-[0.95rem]">
                    {label}
                    <ArrowRight />
                  </Link>
                </li>
              ))}
            </ul>
          </li>
        ))}
      </ul>
      {menu.some(({ links }) => links.length > MOST_LINKS) && (
        <ArrowLink to="/services" className="mt-6">
          {allServicesLabel}
        </ArrowLink>
      )}
    </Section>
  );
}
