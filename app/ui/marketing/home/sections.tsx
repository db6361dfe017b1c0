import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import type { CaseStudy } from "~/content/case-studies";
import type { HomeCopy } from "~/content/pages/home";
import { ButtonLink } from "../../kit/button";
import { Picture } from "../picture";
import { ArrowLink, Dial, Section, SectionIntro } from "../section";

export function Technology({ copy }: { copy: HomeCopy["technology"] }): ReactNode {
  return (
    <Section className="split">
      <SectionIntro intro={copy} />
      <dl className="divide-y border-y">
        {copy.areas.map(({ name, tools }) => (
          <div
            key={name}
            className="grid items-center gap-x-4 gap-y-3 py-5 sm:grid-cols-[10.5rem_1fr]"
          >
            <dt className="font-display text-lg font-semibold tracking-tight">{name}</dt>
            <dd className="flex flex-wrap gap-1.5">
              {tools.map((tool) => (
                <span key={tool} className="chip bg-white text-sm">
                  {tool}
                </span>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

interface FeaturedProjectsProps {
  copy: HomeCopy["projects"];
  studies: Pick<CaseStudy, "id" | "sector" | "title" | "summary" | "image" | "imageAlt">[];
}

export function FeaturedProjects({ copy, studies }: FeaturedProjectsProps): ReactNode {
  return (
    <Section surface="white">
      <div className="flex flex-wrap items-end justify-between gap-x-10 gap-y-4">
        <SectionIntro intro={copy} />
        <ArrowLink to="/projects">{copy.link}</ArrowLink>
      </div>
      <ul className="mt-12 grid grid-cols-1 gap-x-5 gap-y-12 md:grid-cols-3">
        {studies.map((study) => (
          <li key={study.id} className="group relative">
            <div className="overflow-hidden rounded-card">
              <Picture
                picture={study}
                size={[640, 440]}
                className="transition-transform duration-500 group-hover:scale-105"
              />
            </div>
            <p className="eyebrow mt-6 text-muted">{study.sector}</p>
            <h3 className="mt-2 text-2xl leading-tight group-hover:text-brand">
              <Link to={`/projects#${study.id}`} className="card-link">
                {study.title}
              </Link>
            </h3>
            <p className="mt-2 text-muted">{study.summary}</p>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Process({ copy }: { copy: HomeCopy["process"] }): ReactNode {
  return (
    <Section>
      <SectionIntro intro={copy} />
      <ol className="mt-12 grid gap-x-6 gap-y-9 sm:grid-cols-2 lg:grid-cols-4">
        {copy.steps.map(({ title, text }, index) => (
          <li key={title} className="max-sm:flex max-sm:items-start max-sm:gap-5">
            <div className="flex items-center gap-6 sm:mb-6">
              <Dial
                fraction={(index + 1) / copy.steps.length}
                className="size-16 shrink-0 sm:size-24"
              />
              <div className="ruler flex-1 text-edge/60 max-sm:hidden" />
            </div>
            <div>
              <p className="eyebrow text-brand">Step {index + 1}</p>
              <h3 className="mt-1.5 text-2xl">{title}</h3>
              <p className="mt-2 text-muted sm:pr-4">{text}</p>
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}

interface RatesProps {
  copy: HomeCopy["rates"];
  rates: { service: string; name: string; price: string }[];
}

export function Rates({ copy, rates }: RatesProps): ReactNode {
  return (
    <div className="surface-ink col-span-full grid items-center gap-x-20 gap-y-8 rounded-card rounded-tr-[4.5rem] p-6 sm:p-12 md:grid-cols-2 lg:mt-10">
      <div>
        <h3 className="pr-6 text-3xl lg:text-4xl">{copy.heading}</h3>
        <p className="mt-3 max-w-md text-mist">{copy.text}</p>
        <ButtonLink to="/consult" variant="accent" className="mt-7">
          {copy.cta}
        </ButtonLink>
      </div>
      <ul>
        {rates.map(({ service, name, price }) => (
          <li key={service} className="border-mist/20 not-first:border-t">
            <Link
              to={`/consult?service=${service}`}
              className="flex items-baseline justify-between gap-4 py-3.5 hover:text-lime"
            >
              {name}
              <span className="text-sm whitespace-nowrap text-mist">
                <span className="font-display text-xl font-semibold text-lime">{price}</span> / hour
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}
