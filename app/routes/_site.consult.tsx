import { json, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { CONSULT_HERO, CONSULT_SEO } from "~/content/consult";
import { type Selection, typesAmong } from "~/domain/catalog/selection";
import { idsOf } from "~/domain/catalog/services";
import { soldProducts, soldServices } from "~/domain/catalog/store.server";
import { offerFor } from "~/domain/shop/offer.server";
import { PageHero } from "~/ui/marketing/page-hero";
import { PaymentBanner } from "~/ui/shop/payment-banner";
import { Selector } from "~/ui/shop/selector";
import { WhyWeCharge } from "~/ui/shop/why-we-charge";
import { loadPaymentBanner } from "~/web/pages/payment-return.server";
import { purchase, PURCHASE_FAILURE, purchaseSchema, shopPath } from "~/web/pages/purchase.server";
import { describePage } from "~/web/pages/seo.server";
import { consultingData } from "~/web/pages/structured-data.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";
import { choiceParam, withQuery } from "~/web/shared/urls";

export const meta = publicMeta;

function readSelection(url: URL): Selection {
  const service = choiceParam(url, "service", idsOf(soldServices()));
  // On the way back from paying, `service` names what was bought and is no new choice.
  if (!service || url.searchParams.has("payment")) return {};
  return {
    service,
    type: choiceParam(url, "type", typesAmong(soldProducts())),
    product: choiceParam(url, "product", idsOf(soldProducts())),
  };
}

export const loader = guard("public", async (visit) =>
  json({
    selection: readSelection(visit.url),
    offer: await offerFor(visit),
    banner: await loadPaymentBanner(visit),
    meta: describePage({
      path: "/consult",
      seo: CONSULT_SEO,
      hero: CONSULT_HERO,
      structuredData: [consultingData()],
    }),
  }),
);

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
  const { selection, offer, banner } = useLoaderData<typeof loader>();
  return (
    <>
      <PaymentBanner purchase={banner} />
      <PageHero name="Consulting" hero={CONSULT_HERO} />
      <Selector selection={selection} offer={offer} />
      <WhyWeCharge />
    </>
  );
}
