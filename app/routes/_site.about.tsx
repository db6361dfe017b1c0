import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { COMPANY_STATS } from "~/content/company";
import { about } from "~/content/pages/about";
import { ClosingBlock } from "~/ui/marketing/closing-block";
import { PageHero } from "~/ui/marketing/page-hero";
import { PointGrid, Section, SectionIntro, StatRow } from "~/ui/marketing/section";
import { Timeline } from "~/ui/marketing/timeline";
import { describePage } from "~/web/pages/seo.server";
import { organizationData } from "~/web/pages/structured-data.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", () =>
  json({
    meta: describePage({ ...about, path: "/about", structuredData: [organizationData()] }),
    copy: about,
    stats: COMPANY_STATS,
  }),
);

export default function About(): ReactNode {
  const { copy, stats } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHero name="About us" hero={copy.hero} />
      <Section>
        <div className="split">
          <SectionIntro intro={copy.story} />
          <div className="space-y-5 lg:pt-9">
            {copy.story.paragraphs.map((paragraph) => (
              <p key={paragraph} className="lede">
                {paragraph}
              </p>
            ))}
          </div>
        </div>
        <StatRow stats={stats} />
      </Section>
      <Section surface="white" className="split">
        <div className="lg:sticky lg:top-28">
          <SectionIntro intro={copy.timeline} />
        </div>
        <Timeline entries={copy.timeline.eras} />
      </Section>
      <Section surface="ink">
        <h2 className="eyebrow font-sans text-lime">{copy.mission.eyebrow}</h2>
        <p className="mt-5 max-w-5xl font-display text-title leading-[1.15] font-medium">
          {copy.mission.text}
        </p>
      </Section>
      <Section className="split">
        <SectionIntro intro={copy.values} />
        <PointGrid points={copy.values.points} />
      </Section>
      <ClosingBlock closing={copy.closing} />
    </>
  );
}
