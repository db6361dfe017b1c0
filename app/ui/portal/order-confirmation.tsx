import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import { orderPath } from "~/domain/orders/paths";
import type { PurchaseReview } from "~/domain/shop/buy.server";
import type { Offer } from "~/domain/shop/offer.server";
import type { SimilarOrder } from "~/domain/shop/similar-orders.server";
import { useServiceName } from "../hooks/use-services";
import { Button, ButtonLink } from "../kit/button";
import { Card, Facts } from "../kit/card";
import { Form, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { Page } from "../kit/page";
import { shownPricing } from "../shop/shown-pricing";
import { useCheckoutWait } from "../shop/use-checkout-wait";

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

function consequenceOf({ method, priceCents, similar }: PurchaseReview): string {
  const price = formatMoney(priceCents);
  const repeat = similar.length > 0 ? "This is a further order, on top of the above. " : "";
  return method === "invoice"
    ? `${repeat}We issue a numbered invoice for ${price}, and add your time when it is paid.`
    : `${repeat}You pay ${price} on Stripe's secure page.`;
}

function confirmLabel({ method, similar }: PurchaseReview): string {
  if (similar.length > 0) return "Order Again";
  return method === "invoice" ? "Place Order" : "Continue to Payment";
}

interface ConfirmOrderProps {
  order: PurchaseReview;
  offer: Offer;
  backTo: string;
}

/** Asks before a purchase issues an invoice, or repeats an order that is still open. */
export function ConfirmOrder({ order, offer, backTo }: ConfirmOrderProps): ReactNode {
  const serviceName = useServiceName();
  const { service, product, method, similar } = order;
  const isWaiting = useCheckoutWait();
  const shown = {
    shownPricing: shownPricing(offer),
    shownOrderIds: similar.map(({ id }) => id).join(","),
  };
  return (
    <Page title="Confirm Your Order">
      <div className="grid max-w-2xl grid-cols-1 gap-6">
        {similar.map((earlier) => (
          <SimilarOrderNotice key={earlier.id} order={earlier} />
        ))}
        <Card title={order.productName}>
          <Form
            failureTitle="Payment Failed"
            failureText="Payment processing failed"
            hidden={{ service, product, method, ...shown }}
          >
            <Facts
              facts={[
                ["Service", serviceName(service)],
                ["Time", formatHours(order.minutes)],
                ["Total", formatMoney(order.priceCents)],
              ]}
            />
            <p>{consequenceOf(order)}</p>
            <FormActions>
              <Button
                variant={similar.length > 0 ? "secondary" : "primary"}
                disabled={isWaiting}
                busyLabel="Placing Order..."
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
