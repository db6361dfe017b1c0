import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { CASE_STUDIES } from "~/content/case-studies";
import { COMPANY_STATS } from "~/content/company";
import { home } from "~/content/pages/home";
import { formatMoney } from "~/domain/basics/format";
import { soldServices } from "~/domain/catalog/store.server";
import { offerFor } from "~/domain/shop/offer.server";
import { ClosingBlock } from "~/ui/marketing/closing-block";
import { BackToTop } from "~/ui/marketing/home/back-to-top";
import { HomeHero } from "~/ui/marketing/home/hero";
import { Rates } from "~/ui/marketing/home/rates";
import { Experience, FeaturedProjects, Process, Technology } from "~/ui/marketing/home/sections";
import { ServiceGroups } from "~/ui/marketing/home/service-groups";
import { PointGrid, Section, SectionIntro } from "~/ui/marketing/section";
import { PaymentBanner } from "~/ui/shop/payment-banner";
import { loadPaymentBanner } from "~/web/pages/payment-return.server";
import { describePage } from "~/web/pages/seo.server";
import { consultingData, organizationData } from "~/web/pages/structured-data.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", async (visit) => {
  const { rates } = await offerFor(visit);
  return json({
    meta: describePage({
      ...home,
      path: "/",
      structuredData: [organizationData(), consultingData()],
    }),
    purchase: await loadPaymentBanner(visit),
    copy: home,
    stats: COMPANY_STATS,
    studies: CASE_STUDIES.slice(0, 3),
    rates: soldServices().map(({ id, name, rateCents }) => ({
      service: id,
      name,
      price: formatMoney(rates[id] ?? rateCents),
    })),
  });
});

export default function Home(): ReactNode {
  const { purchase, copy, stats, studies, rates } = useLoaderData<typeof loader>();
  return (
    <>
      <PaymentBanner purchase={purchase} />
      <HomeHero hero={copy.hero} />
      <ServiceGroups copy={copy.services} />
      <Experience copy={copy.experience} stats={stats} />
      <Technology copy={copy.technology} />
      <FeaturedProjects copy={copy.projects} studies={studies} />
      <Process copy={copy.process} />
      <Section surface="white" className="split">
        <SectionIntro intro={copy.reasons} />
        <PointGrid points={copy.reasons.points} />
        <Rates copy={copy.rates} rates={rates} />
      </Section>
      <ClosingBlock closing={copy.closing} />
      <BackToTop />
    </>
  );
}
