import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import type { CaseStudy } from "~/content/case-studies";
import { findMenuService } from "~/domain/catalog/service-menu";
import { Picture } from "./picture";

export function CaseStudyArticle({ study }: { study: CaseStudy }): ReactNode {
  const chapters = { Challenge: study.challenge, Approach: study.approach, Outcome: study.outcome };
  return (
    <article
      id={study.id}
      className="group grid grid-cols-1 items-center gap-x-16 gap-y-8 lg:grid-cols-2"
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
          {Object.entries(chapters).map(([label, text]) => (
            <div key={label} className="grid gap-x-4 gap-y-1 border-t py-4 sm:grid-cols-[6rem_1fr]">
              <dt className="font-semibold">{label}</dt>
              <dd className="text-muted">{text}</dd>
            </div>
          ))}
        </dl>
        <p className="mt-2 flex flex-wrap gap-2">
          {study.services.map((slug) => (
            <Link key={slug} to={`/services/${slug}`} className="chip bg-white hover:border-ink">
              {findMenuService(slug)?.name}
            </Link>
          ))}
        </p>
      </div>
    </article>
  );
}
