import clsx from "clsx";
import type { ReactNode } from "react";
import type { Hero } from "~/domain/pages/schemas";
import { Picture } from "./picture";

interface PageHeroProps {
  hero: Hero;
  /** Leaves out the picture on a phone, where it would push the page's task off the screen. */
  isBrief?: boolean;
}

/** The 300 px band that opens a page. It grows only where a narrow screen needs the room. */
export function PageHero({ hero, isBrief }: PageHeroProps): ReactNode {
  return (
    <section className="surface-ink">
      <div
        className={clsx(
          "site-width grid min-h-75 grid-cols-1 items-center gap-x-10 md:grid-cols-[6fr_5fr]",
          isBrief && "max-md:min-h-0 max-md:pb-4",
        )}
      >
        <div className="pt-9 pb-4 md:py-5">
          <h1 className="text-[clamp(2rem,1.3rem+2vw,3.1rem)] leading-[1.03] tracking-[-0.03em]">
            <span className="eyebrow mb-3.5 block font-sans text-lime">{hero.name}</span>{" "}
            {hero.headline}
          </h1>
          <p className="mt-3.5 max-w-xl text-mist lg:text-lg">{hero.lede}</p>
        </div>
        <Picture
          picture={hero}
          size={[600, 300]}
          isLead
          className={clsx("mb-6 max-h-68 md:mb-0", isBrief && "max-md:hidden")}
        />
      </div>
    </section>
  );
}
