import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { choiceField } from "~/domain/basics/fields";
import { formatMoney } from "~/domain/basics/format";
import { prorate } from "~/domain/basics/numbers";
import { DISCOUNT_PERCENTS } from "~/domain/ledger/fields";
import { UNCONFIRMED_REFUND } from "~/domain/orders/refund-rules";
import { discountLot } from "~/domain/refunds/discount.server";
import { chargeOf, type LotCharge, lotForAdmin } from "~/domain/reports/hours/admin-list.server";
import { describeLot } from "~/ui/admin/hours/lot-card";
import { useSeen } from "~/ui/hooks/use-seen";
import { Button } from "~/ui/kit/button";
import { Facts } from "~/ui/kit/card";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { Form, FormActions } from "~/ui/kit/form";
import { seenField } from "~/web/pages/admin-payments.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess, redirectWithToast } from "~/web/request/toast.server";
import { HOURS_FAILURE, listPath } from "~/web/shared/session-management";

const schema = z.object({
  percent: choiceField(DISCOUNT_PERCENTS, "Choose 10% or 25%").transform(Number),
  seenCents: seenField,
});

export const loader = guard("staff:payments.manage", async ({ actor, param }) => {
  const lot = await lotForAdmin(actor, param("lotId"));
  return json({ lot, charge: await chargeOf(actor, lot) });
});

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(
    visit,
    schema,
    async ({ percent, seenCents }, { actor }) => {
      const lotId = visit.param("lotId");
      const { isConfirmed } = await discountLot({ actor, lotId, percent, seenCents });
      const back = listPath(visit.url, "hours");
      return isConfirmed
        ? redirectWithSuccess(back, `Applied ${percent}% discount successfully`)
        : redirectWithToast(back, { title: "Discount Pending", description: UNCONFIRMED_REFUND });
    },
    HOURS_FAILURE,
  ),
);

function explain(charge: LotCharge | null): string {
  if (!charge) return "Nothing was paid here for these hours, so only their price changes.";
  const route = charge.isSettled
    ? "is refunded through Stripe, or recorded for you to send if they paid by invoice"
    : "comes off the invoice with a credit note";
  return `The difference ${route}. The client keeps every minute.`;
}

export default function DiscountHours(): ReactNode {
  const { lot, charge } = useLoaderData<typeof loader>();
  const priceCents = charge?.cents ?? lot.priceCents;
  const seenCents = useSeen(priceCents);
  const discounted = DISCOUNT_PERCENTS.map((percent): [string, string] => [
    `With ${percent}% off`,
    formatMoney(prorate(priceCents, 100 - Number(percent), 100)),
  ]);
  return (
    <Dialog title="Apply Discount" description={describeLot(lot)} size="sm">
      <Form {...HOURS_FAILURE} hidden={{ seenCents }} keepScroll>
        <p>{explain(charge)}</p>
        <Facts facts={[["Price now", formatMoney(priceCents)], ...discounted]} />
        <FormActions>
          {DISCOUNT_PERCENTS.map((percent) => (
            <Button key={percent} name="percent" value={percent}>
              {percent}% Discount
            </Button>
          ))}
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}
