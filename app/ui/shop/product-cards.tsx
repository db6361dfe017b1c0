import clsx from "clsx";
import { FileText, LockKeyhole } from "lucide-react";
import type { ReactNode } from "react";
import { PRODUCT_FEATURES } from "~/content/consult";
import { formatCount, formatMoney } from "~/domain/basics/format";
import { prorate } from "~/domain/basics/numbers";
import { type OfferedProduct, priceFor } from "~/domain/catalog/products";
import { productsOf, type SessionType } from "~/domain/catalog/selection";
import type { Offer } from "~/domain/shop/offer.server";
import { FeatureList, SchedulingBadge, SHOP_CARD } from "./card-parts";
import { PurchaseButtons } from "./purchase-buttons";
import { TimePicture } from "./time-picture";

interface ProductCardsProps {
  service: string;
  type: SessionType;
  /** The id of the product that the buyer had chosen before signing in. */
  chosen?: string;
  offer: Offer;
}

type ProductCardProps = ProductCardsProps & { product: OfferedProduct };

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
    </div>
  );
}

function ProductCard(props: ProductCardProps): ReactNode {
  const { service, type, product, offer } = props;
  const isChosen = props.chosen === product.id;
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
      {isChosen && (
        <p className="eyebrow absolute -top-3 left-6 rounded-full bg-ink px-3 py-1 text-lime">
          Your choice
        </p>
      )}
      <TimePicture service={service} minutes={product.minutes} />
      <div className="flex flex-1 flex-col gap-4 p-4 pt-5">
        <h3 className="-mb-2 text-xl">{product.name}</h3>
        <Price {...props} />
        <div className="flex-1 border-t pt-4">
          <FeatureList features={PRODUCT_FEATURES[product.id] ?? []} />
        </div>
        <div>
          <SchedulingBadge type={type} />
        </div>
        <PurchaseButtons service={service} product={product} offer={offer} />
      </div>
    </li>
  );
}

export function ProductCards(props: ProductCardsProps): ReactNode {
  const paysOnline = props.offer.methods.includes("stripe");
  const Icon = paysOnline ? LockKeyhole : FileText;
  return (
    <>
      <ul className="grid grid-cols-1 gap-4 sm:grid-cols-2 xl:grid-cols-4">
        {productsOf(props.type, props.offer.products).map((product) => (
          <ProductCard key={product.id} {...props} product={product} />
        ))}
      </ul>
      <p className="mt-6 flex gap-2 text-sm text-muted">
        <Icon className="mt-0.5 size-4 shrink-0" />
        {paysOnline
          ? "Prices are in US dollars. You pay on Stripe's secure page, and we never see your card."
          : "Prices are in US dollars. You get an invoice, and we add your time when it is paid."}
      </p>
    </>
  );
}
