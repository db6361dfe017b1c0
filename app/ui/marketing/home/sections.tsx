import { Link } from "@remix-run/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import type { HomeSection, Stat } from "~/domain/pages/schemas";
import type { CaseStudy } from "~/domain/pages/site.server";
import { Dial } from "../dial";
import { usePageLink } from "../page-link";
import { Picture } from "../picture";
import { ArrowLink, Section, SectionIntro, StatRow } from "../section";

export function Experience({
  copy,
  stats,
}: {
  copy: HomeSection<"experience">;
  stats: Stat[];
}): ReactNode {
  return (
    <Section surface="ink">
      <div className="grid grid-cols-1 items-center gap-10 lg:grid-cols-[7fr_6fr]">
        <SectionIntro intro={copy}>
          <ArrowLink to="/about" className="mt-5">
            {copy.link}
          </ArrowLink>
        </SectionIntro>
        <Picture picture={copy} size={[600, 300]} className="max-lg:hidden" />
      </div>
      <StatRow stats={stats} />
    </Section>
  );
}

export function Technology({ copy }: { copy: HomeSection<"technology"> }): ReactNode {
  return (
    <Section className="split">
      <SectionIntro intro={copy} />
      <dl className="divide-y border-y">
        {copy.areas.map(({ name, tools }, index) => (
          <div
            key={index}
            className="grid items-center gap-x-4 gap-y-3 py-5 sm:grid-cols-[10.5rem_1fr]"
          >
            <dt className="font-display text-lg font-semibold tracking-tight">{name}</dt>
            <dd className="flex flex-wrap gap-1.5 sm:col-start-2">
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
  copy: HomeSection<"projects">;
  studies: CaseStudy[];
}

export function FeaturedProjects({ copy, studies }: FeaturedProjectsProps): ReactNode {
  const projects = usePageLink("/projects");
  if (studies.length === 0) return null;
  return (
    <Section surface="white">
      <div className="flex flex-wrap items-end justify-between gap-x-10 gap-y-4">
        <SectionIntro intro={copy} />
        <ArrowLink to="/projects">{copy.link}</ArrowLink>
      </div>
      <ul
        className={clsx(
          "mt-12 grid grid-cols-1 gap-x-5 gap-y-12",
          studies.length < 3 ? "md:grid-cols-2" : "md:grid-cols-3",
        )}
      >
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
              {projects ? (
                <Link to={`${projects}#${study.id}`} className="card-link">
                  {study.title}
                </Link>
              ) : (
                study.title
              )}
            </h3>
            <p className="mt-2 text-muted">{study.summary}</p>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** Four to a row, unless three or two come out more evenly. */
function wideColumns(count: number): string {
  if (count <= 2) return "";
  return [3, 5, 6, 9].includes(count) ? "lg:grid-cols-3" : "lg:grid-cols-4";
}

export function Process({ copy }: { copy: HomeSection<"process"> }): ReactNode {
  return (
    <Section>
      <SectionIntro intro={copy} />
      <ol
        className={clsx(
          "mt-12 grid gap-x-6 gap-y-9 sm:grid-cols-2",
          wideColumns(copy.steps.length),
        )}
      >
        {copy.steps.map(({ title, text }, index) => (
          <li key={index} className="max-sm:flex max-sm:items-start max-sm:gap-5">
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
