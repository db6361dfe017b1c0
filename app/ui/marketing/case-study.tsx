import { Link } from "@remix-run/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import type { Copy } from "~/domain/pages/schemas";
import type { CaseStudy } from "~/domain/pages/site.server";
import { Picture } from "./picture";

const CHAPTERS = ["challenge", "approach", "outcome"] as const;

interface CaseStudyProps {
  study: CaseStudy;
  labels: Copy<"projects">["labels"];
}

export function CaseStudyArticle({ study, labels }: CaseStudyProps): ReactNode {
  return (
    <article
      id={study.id}
      className={clsx(
        "group grid grid-cols-1 items-center gap-x-16 gap-y-8",
        study.image ? "lg:grid-cols-2" : "max-w-3xl",
      )}
    >
      <Picture
        picture={study}
        size={[640, 440]}
        className="rounded-card lg:group-even:order-last"
      />
      <div>
        <p className="eyebrow text-brand">{study.sector}</p>
        <h2 className="mt-3 text-3xl sm:text-4xl">{study.title}</h2>
        <dl className="mt-6">
          {CHAPTERS.filter((chapter) => study[chapter]).map((chapter) => (
            <div
              key={chapter}
              className="grid gap-x-4 gap-y-1 border-t py-4 sm:grid-cols-[6rem_1fr]"
            >
              <dt className="font-semibold">{labels[chapter]}</dt>
              <dd className="text-muted sm:col-start-2">{study[chapter]}</dd>
            </div>
          ))}
        </dl>
        <p className="mt-2 flex flex-wrap gap-2">
          {study.services.map(({ path, name }) => (
            <Link key={path} to={path} className="chip bg-white hover:border-ink">
              {name}
            </Link>
          ))}
        </p>
      </div>
    </article>
  );
}
