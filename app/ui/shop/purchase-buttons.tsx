import type { ReactNode } from "react";
import type { OfferedProduct } from "~/domain/catalog/products";
import { selectionOf } from "~/domain/catalog/selection";
import type { Offer } from "~/domain/shop/offer.server";
import { SignInLink } from "../account/sign-in-link";
import { usePortalCan } from "../hooks/use-can";
import { useRoot } from "../hooks/use-root";
import { Button, buttonClass } from "../kit/button";
import { Form } from "../kit/form";
import { consultPath } from "./consult-path";
import { shownPricing } from "./shown-pricing";
import { useCheckoutWait } from "./use-checkout-wait";

interface PurchaseButtonsProps {
  service: string;
  product: OfferedProduct;
  offer: Offer;
}

/** Buys a product. A visitor is asked to sign in, and comes back to the same card. */
export function PurchaseButtons({ service, product, offer }: PurchaseButtonsProps): ReactNode {
  const { user } = useRoot();
  const { methods } = offer;
  const hidden = { service, product: product.id, shownPricing: shownPricing(offer, [product]) };
  const can = usePortalCan();
  const canBuy = can("orders.pay");
  const isWaiting = useCheckoutWait();
  const name = <span className="sr-only"> {product.name}</span>;
  const takesCode = offer.codeServices.includes(service);

  if (!user) {
    return (
      <div className="grid gap-2">
        {takesCode && <p className="text-sm">Have a discount code? Enter it after you sign in.</p>}
        <SignInLink
          redirectTo={consultPath(selectionOf(service, product))}
          className={buttonClass({ className: "w-full" })}
        >
          Purchase{name}
        </SignInLink>
      </div>
    );
  }
  if (!canBuy)
    return <p className="text-center text-sm font-semibold">Ask your manager to buy this.</p>;
  return (
    <Form
      failureTitle="Payment Failed"
      failureText="Payment processing failed"
      name={product.id}
      hidden={hidden}
      className="grid gap-2"
    >
      {takesCode && (
        // Plain elements, since the kit's fields would add to this public page's script.
        <details className="text-sm">
          <summary className="py-1 font-semibold text-brand">Have a discount code?</summary>
          <label className="mb-1 grid gap-1.5 text-muted">
            Enter it here. You see the new total before you pay.
            <input name="discountCode" autoComplete="off" className="control" />
          </label>
        </details>
      )}
      <Button
        disabled={isWaiting}
        busyLabel={methods[0] === "stripe" ? "Creating Checkout..." : "Placing Order..."}
      >
        Purchase{name}
      </Button>
      {methods.length > 1 && (
        <Button name="method" value="invoice" variant="ghost" size="sm" disabled={isWaiting}>
          Pay by Invoice<span className="sr-only"> for {product.name}</span>
        </Button>
      )}
    </Form>
  );
}
