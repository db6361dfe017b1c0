import clsx from "clsx";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { type OfferedProduct, priceFor, validityOf } from "~/domain/catalog/products";
import { hasQuickOrder } from "~/domain/catalog/selection";
import type { NamedService } from "~/domain/catalog/services";
import type { Offer } from "~/domain/shop/offer.server";
import { type TaxedPrice, withTax } from "~/domain/tax/compute";
import { Card } from "../kit/card";
import { Checkbox, TextField } from "../kit/field";
import { Form, HiddenFields } from "../kit/form";
import { useFormState } from "../kit/form-state";
import { shownPricing } from "./shown-pricing";
import { taxNote } from "./tax-facts";
import { useCheckoutWait } from "./use-checkout-wait";

/**
 * Every price is in the page and CSS shows the chosen service's, so this needs no script. The
 * stylesheet cannot know the services, so it goes by their places in the list.
 */
function shownWhenChosen(place: number): string {
  return `hidden group-has-[[data-place='${place}']:checked]:block`;
}

function ServiceChoice({ services }: { services: NamedService[] }): ReactNode {
  const posted = useFormState().values?.service;
  const chosen = services.find(({ id }) => id === posted) ?? services[0];
  if (services.length === 1) return <HiddenFields values={{ service: chosen?.id }} />;
  return (
    <fieldset>
      <legend className="mb-2 text-sm font-semibold">Service</legend>
      <div className="grid gap-2 @sm:grid-cols-2 @3xl:grid-cols-4">
        {services.map(({ id, name }, index) => (
          <label
            key={id}
            className="flex min-h-11 cursor-pointer items-center gap-2.5 rounded-control border px-3 py-1.5 text-sm font-medium hover:border-ink has-checked:border-brand has-checked:bg-brand-soft"
          >
            <input
              type="radio"
              name="service"
              value={id}
              data-place={index}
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

/** "$37.50", or "$37.50 + $7.13 tax = $44.63" */
function describePrice({ netCents, totalCents }: TaxedPrice): string {
  if (totalCents === netCents) return formatMoney(netCents);
  const tax = formatMoney(totalCents - netCents);
  return `${formatMoney(netCents)} +\u00a0${tax}\u00a0tax =\u00a0${formatMoney(totalCents)}`;
}

function DurationButton({ product, offer }: { product: OfferedProduct; offer: Offer }): ReactNode {
  return (
    <button
      name="product"
      value={product.id}
      className="rounded-control bg-ink px-4 py-3 text-left text-white transition-colors hover:bg-brand disabled:opacity-55"
    >
      <span className="block font-display text-lg font-semibold">{product.minutes} min</span>
      {offer.services.map(({ id }, index) => (
        <span
          key={id}
          className={clsx(
            "text-sm text-lime tabular-nums",
            offer.services.length > 1 ? shownWhenChosen(index) : "block",
          )}
        >
          {describePrice(withTax(priceFor(id, product, offer), offer.tax))}
        </span>
      ))}
      {product.validMonths && <span className="block text-sm">{validityOf(product)}</span>}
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
  if (!hasQuickOrder(offer)) return null;
  const sentences = [
    durations.some(({ validMonths }) => validMonths)
      ? "Add time to your balance."
      : "Add time to your balance, to use anytime.",
    taxNote(offer.tax),
    !offer.methods.includes("stripe") && "You will get an invoice.",
  ];
  return (
    <Card title="Quick Order" description={sentences.filter(Boolean).join(" ")}>
      <Form
        failureTitle="Payment Error"
        failureText="Failed to create payment session. Please try again."
        action="/consultant/quick-order"
        hidden={{ shownPricing: shownPricing(offer, durations) }}
        className="group @container grid gap-4"
      >
        <IdleDefaultButton />
        <ServiceChoice services={offer.services} />
        {offer.methods.length > 1 && (
          <Checkbox name="method" value="invoice" label="Pay by Invoice" />
        )}
        {offer.codeServices.length > 0 && (
          <TextField
            name="discountCode"
            label="Discount Code (optional)"
            hint="Then choose the time. You see the new total before you pay."
            autoComplete="off"
            spellCheck={false}
            className="max-w-sm"
          />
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
