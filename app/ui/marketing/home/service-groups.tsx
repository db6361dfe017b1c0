import { Link } from "@remix-run/react";
import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { HomeCopy } from "~/content/pages/home";
import { serviceMenu } from "~/domain/catalog/service-menu";
import { GROUP_COLORS } from "../group-colors";
import { Picture } from "../picture";
import { Section, SectionIntro } from "../section";

export function ServiceGroups({ copy }: { copy: HomeCopy["services"] }): ReactNode {
  return (
    <Section>
      <SectionIntro intro={copy} />
      <ul className="mt-12 grid grid-cols-1 gap-4 sm:grid-cols-2 xl:grid-cols-4">
        {serviceMenu.map((group) => (
          <li
            key={group.id}
            className={clsx(
              "row-span-4 grid grid-cols-1 grid-rows-subgrid gap-0 rounded-card rounded-tr-[4.5rem] p-2 [--focus-ring:var(--color-ink)]",
              GROUP_COLORS[group.id],
            )}
          >
            <div className="overflow-hidden rounded-xl rounded-tr-[4rem] bg-ink px-2 py-6">
              <Picture picture={copy.groupPictures[group.id]} size={[600, 300]} />
            </div>
            <h3 className="px-4 pt-6 text-[1.7rem] leading-tight">{group.name}</h3>
            <p className="px-4 pt-1.5 pb-5">{group.blurb}</p>
            <ul className="px-4 pb-1">
              {group.services.map(({ slug, name }) => (
                <li key={slug} className="border-t border-ink/20">
                  <Link
                    to={`/services/${slug}`}
                    className="arrow-link w-full justify-between py-2.5 text-[0.95rem]"
                  >
                    {name}
                    <ArrowRight />
                  </Link>
                </li>
              ))}
            </ul>
          </li>
        ))}
      </ul>
    </Section>
  );
}
