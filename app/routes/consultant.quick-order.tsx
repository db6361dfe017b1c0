import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { ButtonLink } from "~/ui/kit/button";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { QuickOrder } from "~/ui/shop/quick-order";
import { loadQuickOrder } from "~/web/pages/payment-return.server";
import { purchase, purchaseSchema } from "~/web/pages/purchase.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Quick Order");

export const loader = guard("user:orders.pay", async (visit) =>
  json({ offer: await loadQuickOrder(visit) }),
);

export const action = guard("user:orders.pay", (visit) =>
  handleForm(visit, purchaseSchema, (choice, { actor }) => purchase(visit, { ...choice, actor }), {
    countsAs: "checkout",
    failureTitle: "Payment Error",
    failureText: "Failed to create payment session. Please try again.",
  }),
);

export default function QuickOrderPage(): ReactNode {
  const { offer } = useLoaderData<typeof loader>();
  return (
    <Page title="Buy More Time" description="Choose a service, then how much time you need.">
      <QuickOrder offer={offer} />
      <Notice
        title="Planning something bigger?"
        action={
          <ButtonLink to="/consult" variant="secondary" size="sm">
            See Packages
          </ButtonLink>
        }
      >
        Packages of five hours or more cost less by the hour.
      </Notice>
    </Page>
  );
}
