import { json, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { reviewPurchase } from "~/domain/shop/buy.server";
import { offerFor } from "~/domain/shop/offer.server";
import { ConfirmOrder } from "~/ui/portal/order-confirmation";
import {
  productChoice,
  purchase,
  PURCHASE_FAILURE,
  purchaseSchema,
  shopPath,
} from "~/web/pages/purchase.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Confirm Your Order");

export const loader = guard("user:orders.pay", async ({ url, actor, testMode }) => {
  const choice = productChoice.safeParse(Object.fromEntries(url.searchParams)).data;
  if (!choice) throw redirect("/consult");
  return json({
    order: await reviewPurchase({ ...choice, actor, testMode }),
    offer: await offerFor({ actor, testMode }),
    backTo: shopPath(choice),
  });
});

export const action = guard("user:orders.pay", (visit) =>
  handleForm(
    visit,
    purchaseSchema,
    (choice, { actor }) => purchase(visit, { ...choice, actor }),
    PURCHASE_FAILURE,
  ),
);

export default function ConfirmOrderPage(): ReactNode {
  return <ConfirmOrder {...useLoaderData<typeof loader>()} />;
}
