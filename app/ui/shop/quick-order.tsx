import clsx from "clsx";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { type OfferedProduct, priceFor } from "~/domain/catalog/products";
import type { NamedService } from "~/domain/catalog/services";
import type { Offer } from "~/domain/shop/offer.server";
import { Card } from "../kit/card";
import { Checkbox } from "../kit/field";
import { Form } from "../kit/form";
import { useFormState } from "../kit/form-state";
import { shownPricing } from "./shown-pricing";
import { useCheckoutWait } from "./use-checkout-wait";

/**
 * Every price is in the page and CSS shows the chosen service's, so this needs no script. The
 * stylesheet cannot know the services, so it goes by their places in the list.
 */
const SHOWN_WHEN_CHOSEN = [
  "group-has-[[data-place='0']:checked]:block",
  "group-has-[[data-place='1']:checked]:block",
  "group-has-[[data-place='2']:checked]:block",
  "group-has-[[data-place='3']:checked]:block",
  "group-has-[[data-place='4']:checked]:block",
  "group-has-[[data-place='5']:checked]:block",
  "group-has-[[data-place='6']:checked]:block",
  "group-has-[[data-place='7']:checked]:block",
  "group-has-[[data-place='8']:checked]:block",
  "group-has-[[data-place='9']:checked]:block",
  "group-has-[[data-place='10']:checked]:block",
  "group-has-[[data-place='11']:checked]:block",
];

const LAST_PLACE = SHOWN_WHEN_CHOSEN.length - 1;

/** In a longer list the rest share the last place, and their prices show together, by name. */
function placeOf(index: number): number {
  return Math.min(index, LAST_PLACE);
}

function ServiceChoice({ services }: { services: NamedService[] }): ReactNode {
  const posted = useFormState().values?.service;
  const chosen = services.find(({ id }) => id === posted) ?? services[0];
  return (
    <fieldset>
      <legend className="mb-2 text-sm font-semibold">Service</legend>
      <div className="grid gap-2 @sm:grid-cols-2 @3xl:grid-cols-4">
        {services.map(({ id, name }, index) => (
          <label
            key={id}
            className="flex min-h-11 cursor-pointer items-center gap-2.5 rounded-control border px-3 text-sm font-medium hover:border-ink has-checked:border-brand has-checked:bg-brand-soft"
          >
            <input
              type="radio"
              name="service"
              value={id}
              data-place={placeOf(index)}
              defaultChecked={id === chosen?.id}
              className="size-4 shrink-0 accent-brand"
            />
            {name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function DurationButton({ product, offer }: { product: OfferedProduct; offer: Offer }): ReactNode {
  return (
    <button
      name="product"
      value={product.id}
      className="rounded-control bg-ink px-4 py-3 text-left text-white transition-colors hover:bg-brand disabled:opacity-55"
    >
      <span className="block font-display text-lg font-semibold">{product.minutes} min</span>
      {offer.services.map(({ id, name }, index) => (
        <span
          key={id}
          className={clsx(
            "hidden text-sm text-lime tabular-nums",
            SHOWN_WHEN_CHOSEN[placeOf(index)],
          )}
        >
          {index >= LAST_PLACE && `${name}: `}
          {formatMoney(priceFor(id, product, offer))}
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
  const durations = offer.products.filter(({ kind }) => kind === "quick");
  if (offer.services.length === 0 || durations.length === 0) return null;
  const payment = offer.methods.includes("stripe") ? "" : " You will get an invoice.";
  return (
    <Card title="Quick Order" description={`Add time to your balance, to use anytime.${payment}`}>
      <Form
        failureTitle="Payment Error"
        failureText="Failed to create payment session. Please try again."
        action="/consultant/quick-order"
        hidden={{ shownPricing: shownPricing(offer) }}
        className="group @container grid gap-4"
      >
        <IdleDefaultButton />
        <ServiceChoice services={offer.services} />
        {offer.methods.length > 1 && (
          <Checkbox name="method" value="invoice" label="Pay by Invoice" />
        )}
        <fieldset disabled={isWaiting}>
          <legend className="mb-2 text-sm font-semibold" aria-live="polite">
            {isWaiting ? "Creating Checkout..." : "Time to buy"}
          </legend>
          <div className="grid grid-cols-2 gap-2 @3xl:grid-cols-4">
            {durations.map((product) => (
              <DurationButton key={product.id} product={product} offer={offer} />
            ))}
          </div>
        </fieldset>
      </Form>
    </Card>
  );
}
