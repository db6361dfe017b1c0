import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { findServicePage, serviceCards } from "~/content/services";
import { ClosingBlock } from "~/ui/marketing/closing-block";
import { NotFound } from "~/ui/marketing/not-found";
import { PageHero } from "~/ui/marketing/page-hero";
import { Section } from "~/ui/marketing/section";
import { benefitIconImage } from "~/ui/marketing/service/benefit-icons.server";
import { Benefits, Feature, inquiryPath, ServiceProcess } from "~/ui/marketing/service/sections";
import { ServiceCards } from "~/ui/marketing/service/service-cards";
import { describeMissingPage, describePage } from "~/web/pages/seo.server";
import { serviceData } from "~/web/pages/structured-data.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", ({ param }) => {
  const page = findServicePage(param("slug"));
  if (!page) return json({ meta: describeMissingPage(), page: null, icons: [], related: [] }, 404);
  const path = `/services/${page.slug}`;
  return json({
    meta: describePage({ ...page, path, structuredData: [serviceData(page)] }),
    page,
    icons: page.benefits.map(({ icon }) => benefitIconImage(icon)),
    related: serviceCards(page.group).filter(({ slug }) => slug !== page.slug),
  });
});

export default function Service(): ReactNode {
  const { page, icons, related } = useLoaderData<typeof loader>();
  if (!page) return <NotFound />;
  const closing = {
    heading: `Let’s talk about ${page.name}`,
    text: page.closing,
    cta: "Contact Us",
  };
  return (
    <>
      <PageHero name={page.name} hero={page.hero} />
      <Feature page={page} />
      <Benefits page={page} icons={icons} />
      <ServiceProcess page={page} />
      <Section surface={page.process ? "white" : "paper"}>
        <h2 className="mb-8 text-3xl sm:text-4xl">Related services</h2>
        <ServiceCards cards={related} />
      </Section>
      <ClosingBlock closing={closing} to={inquiryPath(page)} />
    </>
  );
}
