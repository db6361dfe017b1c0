import clsx from "clsx";
import { FileText, LockKeyhole } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatMoney } from "~/domain/basics/format";
import { prorate } from "~/domain/basics/numbers";
import { linesOf, type OfferedProduct, priceFor, validityOf } from "~/domain/catalog/products";
import { productsOf, type SessionType } from "~/domain/catalog/selection";
import type { ServiceColor } from "~/domain/catalog/store.server";
import type { Offer } from "~/domain/shop/offer.server";
import { type TaxedPrice, withTax } from "~/domain/tax/compute";
import { cardGrid, FeatureList, SchedulingBadge, SHOP_CARD } from "./card-parts";
import { PurchaseButtons } from "./purchase-buttons";
import { taxFacts } from "./tax-facts";
import { TimePicture } from "./time-picture";

interface ProductCardsProps {
  service: string;
  color: ServiceColor;
  type: SessionType;
  /** The id of the product that the buyer had chosen before signing in. */
  chosen?: string;
  offer: Offer;
}

type ProductCardProps = ProductCardsProps & { product: OfferedProduct };

export function TaxLines({ price }: { price: TaxedPrice }): ReactNode {
  const facts = taxFacts(price);
  if (facts.length === 0) return null;
  return (
    <dl className="mt-3 grid gap-0.5 text-sm tabular-nums">
      {facts.map(([label, amount], index) => (
        <div
          key={index}
          className="flex justify-between gap-3 not-last:text-muted last:font-semibold"
        >
          <dt className="min-w-0 wrap-anywhere">{label}</dt>
          <dd>{amount}</dd>
        </div>
      ))}
    </dl>
  );
}

function Price({ service, product, offer }: ProductCardProps): ReactNode {
  const { kind, minutes, discountPercent } = product;
  const cents = priceFor(service, product, offer);
  const saving = priceFor(service, { minutes, discountPercent: 0 }, offer) - cents;
  const isInHours = kind === "package" && minutes % 60 === 0;
  const size = isInHours ? formatCount(minutes / 60, "hour") : `${minutes} minutes`;
  const rate = offer.testMode ? "" : ` at ${formatMoney(prorate(cents, 60, minutes))} an hour`;
  return (
    <div>
      <p className="font-display text-4xl font-semibold tracking-tight">{formatMoney(cents)}</p>
      <p className="mt-1 text-sm text-muted">{size + rate}</p>
      {saving > 0 && (
        <p className="text-sm font-semibold text-brand">
          Save {discountPercent}% ({formatMoney(saving)})
        </p>
      )}
      <TaxLines price={withTax(cents, offer.tax)} />
    </div>
  );
}

function ProductCard(props: ProductCardProps): ReactNode {
  const { service, color, type, product, offer } = props;
  const isChosen = props.chosen === product.id;
  const label = isChosen ? "Your choice" : product.badge;
  return (
    <li
      data-chosen={isChosen || undefined}
      tabIndex={isChosen ? -1 : undefined}
      // eslint-disable-next-line jsx-a11y/no-autofocus -- without script, this brings the buyer back to their card
      autoFocus={isChosen}
      className={clsx(
        SHOP_CARD,
        "border bg-white p-2",
        // The margin keeps its button clear of the toast that follows a sign-in.
        isChosen && "scroll-mb-48 border-ink ring-2 ring-ink outline-none",
      )}
    >
      {label && (
        <p className="eyebrow absolute -top-3 left-6 rounded-full bg-ink px-3 py-1 text-lime">
          {label}
        </p>
      )}
      <TimePicture color={color} minutes={product.minutes} />
      <div className="flex flex-1 flex-col gap-4 p-4 pt-5">
        <h3 className="-mb-2 text-xl">{product.name}</h3>
        <Price {...props} />
        <div className={clsx("flex-1", product.features && "border-t pt-4")}>
          <FeatureList features={linesOf(product.features)} />
        </div>
        <div>
          <SchedulingBadge type={type} validity={validityOf(product)} />
        </div>
        <PurchaseButtons service={service} product={product} offer={offer} />
      </div>
    </li>
  );
}

export function ProductCards(props: ProductCardsProps): ReactNode {
  const Icon = props.offer.methods.includes("stripe") ? LockKeyhole : FileText;
  const products = productsOf(props.type, props.offer.products);
  return (
    <>
      <ul className={cardGrid(products.length)}>
        {products.map((product) => (
          <ProductCard key={product.id} {...props} product={product} />
        ))}
      </ul>
      <p className="mt-6 flex gap-2 text-sm text-muted">
        <Icon className="mt-0.5 size-4 shrink-0" />
        {props.offer.priceNote}
      </p>
    </>
  );
}
