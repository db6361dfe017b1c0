import { json, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { shopOfferFor } from "~/domain/shop/offer.server";
import { PageHero } from "~/ui/marketing/page-hero";
import { DrawnPlans } from "~/ui/shop/drawn-plans";
import { PaymentBanner } from "~/ui/shop/payment-banner";
import { Selector } from "~/ui/shop/selector";
import { WhyWeCharge } from "~/ui/shop/why-we-charge";
import { loadPaymentBanner } from "~/web/pages/payment-return.server";
import { purchase, PURCHASE_FAILURE, purchaseSchema, shopPath } from "~/web/pages/purchase.server";
import { describePage } from "~/web/pages/seo.server";
import { trueToCatalog } from "~/web/pages/shop-claims.server";
import { loadShop, plansBeside } from "~/web/pages/shop.server";
import { siteFor } from "~/web/pages/site.server";
import { consultingData } from "~/web/pages/structured-data.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";
import { withQuery } from "~/web/shared/urls";

export const meta = publicMeta;

export const loader = guard("public", async (visit) => {
  const offer = await shopOfferFor(visit);
  const site = await siteFor(visit);
  const { seo, hero, types, why } = trueToCatalog(site.pages.consult);
  const shop = loadShop(visit.url, offer, types);
  return json({
    hero,
    why,
    shop,
    offer,
    plans: plansBeside(shop, visit, offer, site),
    banner: await loadPaymentBanner(visit),
    meta: describePage(site, {
      path: "/consult",
      seo,
      hero,
      structuredData: [consultingData(site)],
    }),
  });
});

export const action = guard("public", (visit) =>
  handleForm(
    visit,
    purchaseSchema,
    async (choice, { actor }) => {
      if (actor.kind !== "person")
        return redirect(withQuery("/login", { redirectTo: shopPath(choice) }), 303);
      return purchase(visit, { ...choice, actor });
    },
    PURCHASE_FAILURE,
  ),
);

export default function Consult(): ReactNode {
  const { hero, why, shop, offer, plans, banner } = useLoaderData<typeof loader>();
  return (
    <>
      <PaymentBanner purchase={banner} />
      <PageHero hero={hero} />
      <Selector shop={shop} offer={offer} />
      <DrawnPlans html={plans} />
      <WhyWeCharge copy={why} />
    </>
  );
}
