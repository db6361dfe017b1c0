import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { servicesOverview } from "~/content/pages/services";
import { serviceCards } from "~/content/services";
import { serviceMenu } from "~/domain/catalog/service-menu";
import { ClosingBlock } from "~/ui/marketing/closing-block";
import { GroupMark } from "~/ui/marketing/group-mark";
import { PageHero } from "~/ui/marketing/page-hero";
import { Section } from "~/ui/marketing/section";
import { ServiceCards } from "~/ui/marketing/service/service-cards";
import { describePage } from "~/web/pages/seo.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", () =>
  json({
    meta: describePage({ ...servicesOverview, path: "/services" }),
    copy: servicesOverview,
    groups: serviceMenu.map(({ id, name, blurb }) => ({
      id,
      name,
      blurb,
      cards: serviceCards(id),
    })),
  }),
);

export default function Services(): ReactNode {
  const { copy, groups } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHero name="Services" hero={copy.hero} />
      <Section className="grid grid-cols-1 gap-14 sm:gap-20">
        {groups.map(({ id, name, blurb, cards }) => (
          <div key={id}>
            <div className="mb-7 flex flex-wrap items-baseline justify-between gap-x-8 gap-y-1 border-b pb-4">
              <h2 className="flex items-baseline gap-3 text-3xl sm:text-4xl">
                <GroupMark group={id} />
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
