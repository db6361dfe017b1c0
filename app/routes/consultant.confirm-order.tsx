import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import type { Person } from "~/domain/access/principal";
import { ConfirmOrder } from "~/ui/portal/order-confirmation";
import { ConfirmPlan } from "~/ui/portal/plan-confirmation";
import { loadOrderReview } from "~/web/pages/order-review.server";
import { loadPlanReview, planPurchaseForm } from "~/web/pages/plans.server";
import { purchase, PURCHASE_FAILURE, purchaseSchema } from "~/web/pages/purchase.server";
import { form, handleForms, type Submission } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Confirm Your Order");

export const loader = guard("user:orders.pay", async (visit) => {
  const planId = visit.url.searchParams.get("plan");
  if (planId) return json({ review: await loadPlanReview(visit, planId) });
  return json(await loadOrderReview(visit));
});

export const action = guard("user:orders.pay", (visit) =>
  handleForms(visit, {
    product: form(
      purchaseSchema,
      (choice, { actor }: Submission<Person>) => purchase(visit, { ...choice, actor }),
      PURCHASE_FAILURE,
    ),
    plan: planPurchaseForm(visit),
  }),
);

export default function ConfirmOrderPage(): ReactNode {
  const page = useLoaderData<typeof loader>();
  return "review" in page ? <ConfirmPlan {...page} /> : <ConfirmOrder {...page} />;
}
