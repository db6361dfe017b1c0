import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { formatMoney } from "~/domain/basics/format";
import { adminOrderPath } from "~/domain/orders/paths";
import { removeForeignPayment } from "~/domain/reconciliation/foreign-payments.server";
import { paymentOf } from "~/domain/refunds/refundable.server";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:payments.manage", async ({ actor, param }) =>
  json(await paymentOf(actor, null, param("paymentId"))),
);

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(visit, z.object({}), async (_values, { actor }) => {
    await removeForeignPayment({ actor, paymentId: visit.param("paymentId") });
    return redirectWithSuccess(adminOrderPath(null), "Payment removed from the books.");
  }),
);

export default function RemovePayment(): ReactNode {
  const { amountCents, currency } = useLoaderData<typeof loader>();
  return (
    <ConfirmDialog
      title="Remove from Books"
      question={`This payment of ${formatMoney(amountCents, currency)} came through a Payment Link or another app. Removing it takes it out of this site's revenue for good. Nothing changes in Stripe.`}
      confirmLabel="Remove Payment"
      busyLabel="Removing..."
    />
  );
}
