import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { hasQuickOrder } from "~/domain/catalog/selection";
import { ButtonLink } from "~/ui/kit/button";
import { EmptyState } from "~/ui/kit/empty-state";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { DrawnPlans } from "~/ui/shop/drawn-plans";
import { QuickOrder } from "~/ui/shop/quick-order";
import { loadQuickOrder } from "~/web/pages/payment-return.server";
import { drawPlans } from "~/web/pages/plans.server";
import { purchase, purchaseSchema } from "~/web/pages/purchase.server";
import { packageHint } from "~/web/pages/shop-claims.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Quick Order");

export const loader = guard("user:orders.pay", async (visit) => {
  const offer = await loadQuickOrder(visit);
  return json({ offer, hint: packageHint(), plans: drawPlans(visit, offer) });
});

export const action = guard("user:orders.pay", (visit) =>
  handleForm(visit, purchaseSchema, (choice, { actor }) => purchase(visit, { ...choice, actor }), {
    countsAs: "checkout",
    failureTitle: "Payment Error",
    failureText: "Failed to create payment session. Please try again.",
  }),
);

export default function QuickOrderPage(): ReactNode {
  const { offer, hint, plans } = useLoaderData<typeof loader>();
  const isOffered = hasQuickOrder(offer);
  const description =
    offer.services.length > 1
      ? "Choose a service, then how much time you need."
      : "Choose how much time you need.";
  return (
    <Page title="Buy More Time" description={isOffered && description}>
      <QuickOrder offer={offer} />
      {!isOffered && (
        <EmptyState
          icon={Hourglass}
          title="There is no quick order"
          action={<ButtonLink to="/consult">Go to the Shop</ButtonLink>}
        />
      )}
      {isOffered && hint && (
        <Notice
          title="Planning something bigger?"
          action={
            <ButtonLink to="/consult" variant="secondary" size="sm">
              See Packages
            </ButtonLink>
          }
        >
          {hint}
        </Notice>
      )}
      <DrawnPlans html={plans} />
    </Page>
  );
}
