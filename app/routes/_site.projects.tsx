import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { CaseStudyArticle } from "~/ui/marketing/case-study";
import { ClosingBlock } from "~/ui/marketing/closing-block";
import { NotFound } from "~/ui/marketing/not-found";
import { PageHero } from "~/ui/marketing/page-hero";
import { ArrowLink, Section, SectionIntro, StatRow } from "~/ui/marketing/section";
import { describePage } from "~/web/pages/seo.server";
import { missingPage, siteFor } from "~/web/pages/site.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", async (visit) => {
  const site = await siteFor(visit);
  if (site.hiddenPaths.includes("/projects")) return missingPage(visit, site);
  const copy = site.pages.projects;
  return json({
    meta: describePage(site, { ...copy, path: "/projects" }),
    copy,
    studies: site.studies,
    stats: copy.record ? site.pages.company.stats : [],
  });
});

export default function Projects(): ReactNode {
  const data = useLoaderData<typeof loader>();
  if ("missing" in data) return <NotFound copy={data.missing} />;
  const { copy, studies, stats } = data;
  return (
    <>
      <PageHero hero={copy.hero} />
      <Section className="grid grid-cols-1 gap-section">
        {studies.map((study) => (
          <CaseStudyArticle key={study.id} study={study} labels={copy.labels} />
        ))}
      </Section>
      {copy.record && (
        <Section surface="ink">
          <SectionIntro intro={copy.record}>
            <ArrowLink to="/about" className="mt-5">
              {copy.record.link}
            </ArrowLink>
          </SectionIntro>
          <StatRow stats={stats} />
        </Section>
      )}
      <ClosingBlock closing={copy.closing} />
    </>
  );
}
