import type { ReactNode } from "react";
import type { Hero } from "~/content/types";
import { Picture } from "./picture";

/** The 300 px band that opens a page. It grows only where a narrow screen needs the room. */
export function PageHero({ name, hero }: { name: string; hero: Hero }): ReactNode {
  return (
    <section className="surface-ink">
      <div className="site-width grid min-h-75 grid-cols-1 items-center gap-x-10 md:grid-cols-[6fr_5fr]">
        <div className="pt-9 pb-4 md:py-5">
          <h1 className="text-[clamp(2rem,1.3rem+2vw,3.1rem)] leading-[1.03] tracking-[-0.03em]">
            <span className="eyebrow mb-3.5 block font-sans text-lime">{name}</span> {hero.headline}
          </h1>
          <p className="mt-3.5 max-w-xl text-mist lg:text-lg">{hero.lede}</p>
        </div>
        <Picture picture={hero} size={[600, 300]} isLead className="mb-6 max-h-68 md:mb-0" />
      </div>
    </section>
  );
}
