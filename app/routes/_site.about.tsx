import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { ClosingBlock } from "~/ui/marketing/closing-block";
import { NotFound } from "~/ui/marketing/not-found";
import { PageHero } from "~/ui/marketing/page-hero";
import { Prose } from "~/ui/marketing/prose";
import { PointGrid, Section, SectionIntro, StatRow } from "~/ui/marketing/section";
import { Timeline } from "~/ui/marketing/timeline";
import { describePage } from "~/web/pages/seo.server";
import { missingPage, siteFor } from "~/web/pages/site.server";
import { organizationData } from "~/web/pages/structured-data.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", async (visit) => {
  const site = await siteFor(visit);
  if (site.hiddenPaths.includes("/about")) return missingPage(visit, site);
  const copy = site.pages.about;
  return json({
    meta: describePage(site, { ...copy, path: "/about", structuredData: [organizationData(site)] }),
    copy,
    stats: site.pages.company.stats,
  });
});

export default function About(): ReactNode {
  const data = useLoaderData<typeof loader>();
  if ("missing" in data) return <NotFound copy={data.missing} />;
  const { hero, story, timeline, mission, values, closing } = data.copy;
  return (
    <>
      <PageHero hero={hero} />
      {story && (
        <Section>
          <div className="split">
            <SectionIntro intro={story} />
            <div className="space-y-5 lg:pt-9">
              <Prose blocks={story.paragraphs} className="lede" />
            </div>
          </div>
          <StatRow stats={data.stats} />
        </Section>
      )}
      {timeline && (
        <Section surface="white" className="split">
          <div className="lg:sticky lg:top-28">
            <SectionIntro intro={timeline} />
          </div>
          <Timeline entries={timeline.eras} />
        </Section>
      )}
      {mission && (
        <Section surface="ink">
          <h2 className="eyebrow font-sans text-lime">{mission.eyebrow}</h2>
          <p className="mt-5 max-w-5xl font-display text-title leading-[1.15] font-medium">
            {mission.text}
          </p>
        </Section>
      )}
      {values && (
        <Section className="split">
          <SectionIntro intro={values} />
          <PointGrid points={values.points} />
        </Section>
      )}
      <ClosingBlock closing={closing} />
    </>
  );
}
