import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { CASE_STUDIES } from "~/content/case-studies";
import { COMPANY_STATS } from "~/content/company";
import { projects } from "~/content/pages/projects";
import { CaseStudyArticle } from "~/ui/marketing/case-study";
import { ClosingBlock } from "~/ui/marketing/closing-block";
import { PageHero } from "~/ui/marketing/page-hero";
import { ArrowLink, Section, SectionIntro, StatRow } from "~/ui/marketing/section";
import { describePage } from "~/web/pages/seo.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", () =>
  json({
    meta: describePage({ ...projects, path: "/projects" }),
    copy: projects,
    studies: CASE_STUDIES,
    stats: COMPANY_STATS,
  }),
);

export default function Projects(): ReactNode {
  const { copy, studies, stats } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHero name="Projects" hero={copy.hero} />
      <Section className="grid grid-cols-1 gap-section">
        {studies.map((study) => (
          <CaseStudyArticle key={study.id} study={study} />
        ))}
      </Section>
      <Section surface="ink">
        <SectionIntro intro={copy.record}>
          <ArrowLink to="/about" className="mt-5">
            {copy.record.link}
          </ArrowLink>
        </SectionIntro>
        <StatRow stats={stats} />
      </Section>
      <ClosingBlock closing={copy.closing} />
    </>
  );
}
