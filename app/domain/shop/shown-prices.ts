import { DomainError } from "../basics/errors";
import { formatCount, formatHours, formatMoney } from "../basics/format";
import { siteCurrency } from "../basics/formats";
import { sum } from "../basics/numbers";
import { type OfferedProduct, priceFor, type Pricing } from "../catalog/products";
import { taxOn } from "../tax/compute";

export type ProductTerms = Pick<
  OfferedProduct,
  "id" | "minutes" | "discountPercent" | "validMonths"
>;

/** The prices on a buyer's page. They are only compared with the server's. */
export interface ShownPricing extends Pricing {
  /** The one or two rates that it added. A page without them showed no tax. */
  taxRates?: number[];
  currency?: string;
  /** Of those that its form can buy. */
  products?: ProductTerms[];
}

function describeTime({ minutes, validMonths }: ProductTerms): string {
  const validity = validMonths
    ? `valid for ${formatCount(validMonths, "month")}`
    : "with no expiry";
  return `${formatHours(minutes)} ${validity}`;
}

/** Nobody is charged a total, or sold a length or validity, that their page did not show. */
export function assertShown(
  shown: ShownPricing,
  sale: { service: string; product: OfferedProduct; totalCents: number },
): void {
  const { taxRates = [], currency = siteCurrency() } = shown;
  const product = shown.products?.find(({ id }) => id === sale.product.id) ?? sale.product;
  const [was, is] = [describeTime(product), describeTime(sale.product)];
  if (was !== is) {
    throw new DomainError(
      `This has changed from ${was} to ${is}, for ${formatMoney(sale.totalCents)}, so nothing was ordered.`,
    );
  }
  const netCents = priceFor(sale.service, product, shown);
  const shownCents = netCents + sum(taxRates.map((rate) => taxOn(netCents, rate)));
  if (shownCents === sale.totalCents && currency === siteCurrency()) return;
  throw new DomainError(
    `The price has changed from ${formatMoney(shownCents, currency)} to ${formatMoney(sale.totalCents)}, so nothing was ordered.`,
  );
}
