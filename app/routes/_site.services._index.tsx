import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { ClosingBlock } from "~/ui/marketing/closing-block";
import { GroupMark } from "~/ui/marketing/group-mark";
import { NotFound } from "~/ui/marketing/not-found";
import { PageHero } from "~/ui/marketing/page-hero";
import { Section } from "~/ui/marketing/section";
import { ServiceCards } from "~/ui/marketing/service/service-cards";
import { describePage } from "~/web/pages/seo.server";
import { cardOf } from "~/web/pages/service-cards.server";
import { missingPage, siteFor } from "~/web/pages/site.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", async (visit) => {
  const site = await siteFor(visit);
  if (site.hiddenPaths.includes("/services")) return missingPage(visit, site);
  const copy = site.pages.services;
  return json({
    meta: describePage(site, { ...copy, path: "/services" }),
    copy,
    groups: site.groups
      .filter(({ services }) => services.length > 0)
      .map(({ id, name, blurb, color, services }) => ({
        id,
        name,
        blurb,
        color,
        cards: services.map(cardOf),
      })),
  });
});

export default function Services(): ReactNode {
  const data = useLoaderData<typeof loader>();
  if ("missing" in data) return <NotFound copy={data.missing} />;
  const { copy, groups } = data;
  return (
    <>
      <PageHero hero={copy.hero} />
      <Section className="grid grid-cols-1 gap-14 sm:gap-20">
        {groups.map(({ id, name, blurb, color, cards }) => (
          <div key={id}>
            <div className="mb-7 flex flex-wrap items-baseline justify-between gap-x-8 gap-y-1 border-b pb-4">
              <h2 className="flex items-baseline gap-3 text-3xl sm:text-4xl">
                <GroupMark color={color} />
                {name}
              </h2>
              <p className="text-muted">{blurb}</p>
            </div>
            <ServiceCards cards={cards} />
          </div>
        ))}
      </Section>
      <ClosingBlock closing={copy.closing} />
    </>
  );
}
