import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { ClosingBlock } from "~/ui/marketing/closing-block";
import { NotFound } from "~/ui/marketing/not-found";
import { PageHero } from "~/ui/marketing/page-hero";
import { Section } from "~/ui/marketing/section";
import { benefitIconImage } from "~/ui/marketing/service/benefit-icons.server";
import { Benefits, Feature, inquiryPath, ServiceProcess } from "~/ui/marketing/service/sections";
import { ServiceCards } from "~/ui/marketing/service/service-cards";
import { describePage } from "~/web/pages/seo.server";
import { cardOf } from "~/web/pages/service-cards.server";
import { missingPage, pagePath, siteFor } from "~/web/pages/site.server";
import { serviceData } from "~/web/pages/structured-data.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

const MOST_RELATED = 4;

export const loader = guard("public", async (visit) => {
  const site = await siteFor(visit);
  const page = site.services.find(({ path }) => path === pagePath(visit));
  if (!page) return missingPage(visit, site);
  const seo = { ...page.seo, title: page.seo.title || page.name };
  return json({
    meta: describePage(site, { ...page, seo, structuredData: [serviceData(site, page)] }),
    page,
    labels: site.pages.services.labels,
    icons: page.benefits.map(({ icon }) => benefitIconImage(icon)),
    related: site.services
      .filter(({ id, group }) => group === page.group && id !== page.id)
      .slice(0, MOST_RELATED)
      .map(cardOf),
  });
});

export default function Service(): ReactNode {
  const data = useLoaderData<typeof loader>();
  if ("missing" in data) return <NotFound copy={data.missing} />;
  const { page, labels, icons, related } = data;
  const closing = {
    heading: `${labels.closing} ${page.name}`,
    text: page.closing,
    cta: labels.cta,
  };
  return (
    <>
      <PageHero hero={{ ...page.hero, name: page.name }} />
      <Feature page={page} labels={labels} />
      <Benefits page={page} labels={labels} icons={icons} />
      <ServiceProcess page={page} labels={labels} />
      {related.length > 0 && (
        <Section surface={page.process || icons.length === 0 ? "white" : "paper"}>
          <h2 className="mb-8 text-3xl sm:text-4xl">{labels.related}</h2>
          <ServiceCards cards={related} />
        </Section>
      )}
      <ClosingBlock closing={closing} to={inquiryPath(page)} />
    </>
  );
}
