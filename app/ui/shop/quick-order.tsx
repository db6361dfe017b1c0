import clsx from "clsx";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { priceFor, type Product, PRODUCTS } from "~/domain/catalog/products";
import { SERVICE_IDS, SERVICE_OPTIONS, type ServiceId } from "~/domain/catalog/services";
import type { Offer } from "~/domain/shop/offer.server";
import { Card } from "../kit/card";
import { Checkbox } from "../kit/field";
import { Form } from "../kit/form";
import { useFormState } from "../kit/form-state";
import { useCheckoutWait } from "./use-checkout-wait";

const DURATIONS = PRODUCTS.filter(({ kind }) => kind === "quick");

/** Every price is in the page and CSS shows the chosen service's, so this needs no script. */
const SHOWN_WHEN_CHOSEN: Record<ServiceId, string> = {
  "web-development": "group-has-[[value=web-development]:checked]:block",
  "ai-integration": "group-has-[[value=ai-integration]:checked]:block",
  "crm-solutions": "group-has-[[value=crm-solutions]:checked]:block",
  "business-strategy": "group-has-[[value=business-strategy]:checked]:block",
};

function ServiceChoice(): ReactNode {
  const chosen = useFormState().values?.service ?? SERVICE_IDS[0];
  return (
    <fieldset>
      <legend className="mb-2 text-sm font-semibold">Service</legend>
      <div className="grid gap-2 @sm:grid-cols-2 @3xl:grid-cols-4">
        {SERVICE_OPTIONS.map(({ value, label }) => (
          <label
            key={value}
            className="flex min-h-11 cursor-pointer items-center gap-2.5 rounded-control border px-3 text-sm font-medium hover:border-ink has-checked:border-brand has-checked:bg-brand-soft"
          >
            <input
              type="radio"
              name="service"
              value={value}
              defaultChecked={value === chosen}
              className="size-4 shrink-0 accent-brand"
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function DurationButton({ product, offer }: { product: Product; offer: Offer }): ReactNode {
  return (
    <button
      name="product"
      value={product.id}
      className="rounded-control bg-ink px-4 py-3 text-left text-white transition-colors hover:bg-brand disabled:opacity-55"
    >
      <span className="block font-display text-lg font-semibold">{product.minutes} min</span>
      {SERVICE_IDS.map((service) => (
        <span
          key={service}
          className={clsx("hidden text-sm text-lime tabular-nums", SHOWN_WHEN_CHOSEN[service])}
        >
          {formatMoney(priceFor(service, product, offer))}
        </span>
      ))}
    </button>
  );
}

/**
 * Enter on a radio presses the form's first button, which must not be one that buys. Browsers
 * skip a disabled one, and the `dialog` method does nothing outside a dialog.
 */
function IdleDefaultButton(): ReactNode {
  return <button hidden formMethod="dialog" onClick={(event) => event.preventDefault()} />;
}

/** Tops up the balance in one click. Its data comes from `loadQuickOrder`. */
export function QuickOrder({ offer }: { offer: Offer }): ReactNode {
  const isWaiting = useCheckoutWait();
  const payment = offer.methods.includes("stripe") ? "" : " You will get an invoice.";
  return (
    <Card title="Quick Order" description={`Add time to your balance, to use anytime.${payment}`}>
      <Form
        failureTitle="Payment Error"
        failureText="Failed to create payment session. Please try again."
        action="/consultant/quick-order"
        hidden={{ shownPricing: JSON.stringify(offer) }}
        className="group @container grid gap-4"
      >
        <IdleDefaultButton />
        <ServiceChoice />
        {offer.methods.length > 1 && (
          <Checkbox name="method" value="invoice" label="Pay by Invoice" />
        )}
        <fieldset disabled={isWaiting}>
          <legend className="mb-2 text-sm font-semibold" aria-live="polite">
            {isWaiting ? "Creating Checkout..." : "Time to buy"}
          </legend>
          <div className="grid grid-cols-2 gap-2 @3xl:grid-cols-4">
            {DURATIONS.map((product) => (
              <DurationButton key={product.id} product={product} offer={offer} />
            ))}
          </div>
        </fieldset>
      </Form>
    </Card>
  );
}
