import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { HomeCopy } from "~/content/pages/home";
import { buttonClass, ButtonLink } from "../../kit/button";
import { Picture } from "../picture";
import { ServicesMenuLink } from "../services-menu-link";

export function HomeHero({ hero }: { hero: HomeCopy["hero"] }): ReactNode {
  return (
    <section className="surface-ink overflow-hidden">
      <div className="site-width grid grid-cols-1 items-center gap-x-10 gap-y-12 py-12 md:grid-cols-[2fr_1fr] lg:grid-cols-[7fr_6fr] lg:py-20">
        <div>
          <h1 className="text-hero">
            {hero.headline} <span className="block text-lime">{hero.emphasis}</span>
          </h1>
          <h2 className="mt-7 max-w-lg font-sans text-xl leading-snug font-normal tracking-normal text-mist lg:text-2xl">
            {hero.secondHeadline}
          </h2>
          <div className="mt-9 flex flex-wrap gap-3 max-sm:flex-col">
            <ButtonLink to="/contact" variant="accent" size="lg">
              {hero.primaryCta}
              <ArrowRight />
            </ButtonLink>
            <ServicesMenuLink className={buttonClass({ variant: "outline", size: "lg" })}>
              {hero.secondaryCta}
            </ServicesMenuLink>
          </div>
        </div>
        <Picture
          picture={hero}
          size={[640, 640]}
          isLead
          className="wind-up mx-auto max-md:max-w-sm"
        />
      </div>
      <div className="ruler text-mist/40" />
    </section>
  );
}
