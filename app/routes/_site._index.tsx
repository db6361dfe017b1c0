import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { offerFor } from "~/domain/shop/offer.server";
import { ClosingBlock } from "~/ui/marketing/closing-block";
import { BackToTop } from "~/ui/marketing/home/back-to-top";
import { HomeHero } from "~/ui/marketing/home/hero";
import { Rates } from "~/ui/marketing/home/rates";
import { Experience, FeaturedProjects, Process, Technology } from "~/ui/marketing/home/sections";
import { ServiceGroups } from "~/ui/marketing/home/service-groups";
import { PointGrid, Section, SectionIntro } from "~/ui/marketing/section";
import { PaymentBanner } from "~/ui/shop/payment-banner";
import { taxNote } from "~/ui/shop/tax-facts";
import { loadPaymentBanner } from "~/web/pages/payment-return.server";
import { skipHomeIfOff } from "~/web/pages/portal-only.server";
import { describePage } from "~/web/pages/seo.server";
import { asDecoration, cardOf } from "~/web/pages/service-cards.server";
import { trueToCatalog } from "~/web/pages/shop-claims.server";
import { listedRates } from "~/web/pages/shop.server";
import { siteFor } from "~/web/pages/site.server";
import { consultingData, organizationData } from "~/web/pages/structured-data.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", async (visit) => {
  const offer = await offerFor(visit);
  const site = await siteFor(visit);
  skipHomeIfOff(visit, site);
  const copy = trueToCatalog(site.pages.home);
  const groups = copy.services ? site.groups.filter(({ services }) => services.length > 0) : [];
  const { headline, emphasis, secondHeadline } = copy.hero;
  return json({
    meta: describePage(site, {
      seo: copy.seo,
      hero: { ...copy.hero, headline: `${headline} ${emphasis}`.trim(), lede: secondHeadline },
      path: "/",
      structuredData: [organizationData(site), consultingData(site)],
    }),
    purchase: await loadPaymentBanner(visit),
    copy,
    pictures: groups.map((group) => ({ ...asDecoration(group), imageAlt: group.imageAlt })),
    cards: groups.length === 1 ? site.services.map(cardOf) : [],
    taxNote: taxNote(offer.tax),
    stats: copy.experience ? site.pages.company.stats : [],
    studies: copy.projects ? site.studies.slice(0, 3) : [],
    rates: listedRates(offer),
  });
});

export default function Home(): ReactNode {
  const {
    purchase,
    copy,
    pictures,
    cards,
    stats,
    studies,
    rates,
    taxNote: note,
  } = useLoaderData<typeof loader>();
  return (
    <>
      <PaymentBanner purchase={purchase} />
      <HomeHero hero={copy.hero} />
      {copy.services && <ServiceGroups copy={copy.services} pictures={pictures} cards={cards} />}
      {copy.experience && <Experience copy={copy.experience} stats={stats} />}
      {copy.technology && <Technology copy={copy.technology} />}
      {copy.projects && <FeaturedProjects copy={copy.projects} studies={studies} />}
      {copy.process && <Process copy={copy.process} />}
      {(copy.reasons || (copy.rates && rates.length > 0)) && (
        <Section surface="white" className="split">
          {copy.reasons && <SectionIntro intro={copy.reasons} />}
          {copy.reasons && <PointGrid points={copy.reasons.points} />}
          {copy.rates && <Rates copy={copy.rates} rates={rates} note={note} />}
        </Section>
      )}
      <ClosingBlock closing={copy.closing} />
      <BackToTop />
    </>
  );
}
