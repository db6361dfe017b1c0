import { useNavigation } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import { validityOf } from "~/domain/catalog/products";
import { discountFacts } from "~/domain/orders/line-discount";
import { orderPath } from "~/domain/orders/paths";
import type { PurchaseReview } from "~/domain/shop/buy.server";
import type { SimilarOrder } from "~/domain/shop/similar-orders.server";
import type { OrderReview } from "~/web/pages/order-review.server";
import { useServiceName } from "../hooks/use-services";
import { Button, ButtonLink } from "../kit/button";
import { Card, Facts } from "../kit/card";
import { Form, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { Page } from "../kit/page";
import { shownPricing } from "../shop/shown-pricing";
import { taxFacts } from "../shop/tax-facts";
import { useCheckoutWait } from "../shop/use-checkout-wait";
import { CodeField } from "./code-field";
import { WarnedOf } from "./warned-of";

function SimilarOrderNotice({ order }: { order: SimilarOrder }): ReactNode {
  const price = formatMoney(order.priceCents);
  return (
    <Notice
      tone="yellow"
      title="You have already ordered this"
      action={
        <ButtonLink to={orderPath(order.id)} size="sm">
          {order.isAwaitingBank ? "View Order" : "View and Pay"}
        </ButtonLink>
      }
    >
      {order.isAwaitingBank
        ? `Your bank payment of ${price} is on its way, and the time is added when it arrives.`
        : `Invoice ${order.invoiceNumber} for ${price} is waiting to be paid.`}
    </Notice>
  );
}

function RefusedCodeNotice({ why, hasField }: { why: string; hasField: boolean }): ReactNode {
  return (
    <div role="alert">
      <Notice tone="yellow" title="Your discount code was not applied">
        {why} The total below is without it.{" "}
        {hasField && "Try again, or empty the field to order at that price."}
      </Notice>
    </div>
  );
}

function nothingToPay({ discount }: PurchaseReview): string {
  const waived = discount?.waivedCents
    ? `The code leaves ${formatMoney(discount.waivedCents)}, which is too little to charge, so we take that off too. `
    : "";
  return `${waived}There is nothing to pay, and we add your time at once.`;
}

function consequenceOf(order: PurchaseReview): string {
  const { method, priceCents, similar, isOnTerms } = order;
  const price = formatMoney(priceCents);
  const repeat = similar.length > 0 ? "This is a further order, on top of the above. " : "";
  if (priceCents === 0) return repeat + nothingToPay(order);
  return method === "invoice"
    ? `${repeat}We issue a numbered invoice for ${price}, and add your time ${isOnTerms ? "at once" : "when it is paid"}.`
    : `${repeat}You pay ${price} on Stripe's secure page.`;
}

function confirmLabel({ method, priceCents, similar }: PurchaseReview): string {
  if (similar.length > 0) return "Order Again";
  return method === "invoice" || priceCents === 0 ? "Place Order" : "Continue to Payment";
}

/** Asks before a purchase issues an invoice, repeats an order that is still open, or uses a code. */
export function ConfirmOrder({ order, offer, backTo, code, refusal }: OrderReview): ReactNode {
  const serviceName = useServiceName();
  const { service, product, method, similar, discount } = order;
  const hasCodeField = discount !== undefined || offer.codeServices.includes(service);
  const isApplying = useNavigation().formData?.has("apply");
  const taxes = taxFacts(order.price);
  const isWaiting = useCheckoutWait();
  const shown = {
    shownPricing: shownPricing(
      offer,
      offer.products.filter(({ id }) => id === product),
    ),
    shownCode: discount?.code,
    shownTotal: discount && order.priceCents,
  };
  return (
    <Page title="Confirm Your Order">
      <div className="grid max-w-2xl grid-cols-1 gap-6">
        {similar.map((earlier) => (
          <SimilarOrderNotice key={earlier.id} order={earlier} />
        ))}
        {refusal && <RefusedCodeNotice why={refusal} hasField={hasCodeField} />}
        <Card title={order.productName}>
          <Form
            key={code}
            failureTitle="Payment Failed"
            failureText="Payment processing failed"
            hidden={{ service, product, method, ...shown }}
          >
            <WarnedOf name="shownOrderIds" ids={similar.map(({ id }) => id)} />
            <Facts
              facts={[
                ["Service", serviceName(service)],
                ["Time", formatHours(order.minutes)],
                ["Expiry", validityOf(order)],
                ...discountFacts(discount, order.price.netCents),
                [taxes.length > 0 ? "Net" : "Total", formatMoney(order.price.netCents)],
                ...taxes,
                ["Tax", order.price.taxes?.note],
              ]}
            />
            {hasCodeField && <CodeField code={code} />}
            <p aria-live="polite">{consequenceOf(order)}</p>
            <FormActions>
              <Button
                variant={similar.length > 0 ? "secondary" : "primary"}
                disabled={isWaiting}
                busyLabel={isApplying ? undefined : "Placing Order..."}
              >
                {confirmLabel(order)}
              </Button>
              <ButtonLink to={backTo} variant="ghost">
                Cancel
              </ButtonLink>
            </FormActions>
          </Form>
        </Card>
      </div>
    </Page>
  );
}
