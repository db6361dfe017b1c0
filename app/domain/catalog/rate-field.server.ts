import type { z } from "zod";
import type { Product, Service } from "~/platform/db/client.server";
import { moneyField } from "../basics/fields";
import { formatMoney } from "../basics/format";
import { stripeMaximum, stripeMinimum } from "../basics/stripe-amounts";
import { priceAt } from "./products";
import { productsFor } from "./selection";
import { soldProducts } from "./store.server";

/** Why Stripe would refuse one of the products at an hourly rate, or null if it would take them all. */
export function stripeObjection(rateCents: number, products: Product[]): string | null {
  for (const product of products) {
    const price = priceAt(rateCents, product);
    const outcome = `the ${product.name} would cost ${formatMoney(price)}`;
    if (price < stripeMinimum()) {
      return `${outcome}, and Stripe takes no payment under ${formatMoney(stripeMinimum())}`;
    }
    if (price > stripeMaximum()) {
      return `${outcome}, and Stripe takes no payment over ${formatMoney(stripeMaximum())}`;
    }
  }
  return null;
}

/** An hourly rate, whether the list's or a client's own. */
export function rateField(service: Service): z.ZodType<number, z.ZodTypeDef, unknown> {
  return moneyField(`${service.name} rate`).superRefine((cents, context) => {
    const objection =
      service.isSold && stripeObjection(cents, productsFor(service.id, soldProducts()));
    if (!objection) return;
    context.addIssue({ code: "custom", message: `At that ${service.name} rate ${objection}` });
  });
}
