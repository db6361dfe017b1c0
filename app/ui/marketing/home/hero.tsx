import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { HomeSection } from "~/domain/pages/schemas";
import { buttonClass } from "../../kit/button";
import { IntroCallButton, PageButton } from "../page-link";
import { Picture } from "../picture";
import { ServicesMenuLink } from "../services-menu-link";

export function HomeHero({ hero }: { hero: HomeSection<"hero"> }): ReactNode {
  return (
    <section className="surface-ink overflow-hidden">
      <div
        className={clsx(
          "site-width grid grid-cols-1 items-center gap-x-10 gap-y-12 py-12 lg:py-20",
          hero.image && "md:grid-cols-[2fr_1fr] lg:grid-cols-[7fr_6fr]",
        )}
      >
        <div>
          <h1 className="text-hero">
            {hero.headline} <span className="block text-lime">{hero.emphasis}</span>
          </h1>
          <h2 className="mt-7 max-w-lg font-sans text-xl leading-snug font-normal tracking-normal text-mist lg:text-2xl">
            {hero.secondHeadline}
          </h2>
          <div className="mt-9 flex flex-wrap gap-3 max-sm:flex-col">
            <PageButton to="/contact" label={hero.primaryCta} variant="accent" size="lg">
              <ArrowRight />
            </PageButton>
            <IntroCallButton variant="outline" size="lg" />
            <ServicesMenuLink className={buttonClass({ variant: "outline", size: "lg" })}>
              {hero.secondaryCta}
            </ServicesMenuLink>
          </div>
        </div>
        <Picture
          picture={hero}
          size={[640, 640]}
          isLead
          // Only a drawing turns into place.
          className={clsx("mx-auto max-md:max-w-sm", hero.image.endsWith(".svg") && "wind-up")}
        />
      </div>
      <div className="ruler text-mist/40" />
    </section>
  );
}
