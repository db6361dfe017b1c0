import type { z } from "zod";
import type { Service } from "~/platform/db/client.server";
import { MAX_CENTS, moneyField } from "../basics/fields";
import { formatMoney } from "../basics/format";
import { priceFor, STRIPE_MINIMUM_CENTS } from "./products";
import { soldProducts } from "./store.server";

/** Why Stripe would refuse a product at this hourly rate, or null if it would take them all. */
function stripeObjection({ id, name, isSold }: Service, rateCents: number): string | null {
  if (!isSold) return null;
  const pricing = { rates: { [id]: rateCents }, testMode: false };
  for (const product of soldProducts()) {
    const price = priceFor(id, product, pricing);
    const outcome = `At that ${name} rate the ${product.name} would cost ${formatMoney(price)}`;
    if (price < STRIPE_MINIMUM_CENTS) {
      return `${outcome}, and Stripe takes no payment under ${formatMoney(STRIPE_MINIMUM_CENTS)}`;
    }
    if (price > MAX_CENTS) {
      return `${outcome}, and Stripe takes no payment over ${formatMoney(MAX_CENTS)}`;
    }
  }
  return null;
}

/** An hourly rate, whether the list's or a client's own. */
export function rateField(service: Service): z.ZodType<number, z.ZodTypeDef, unknown> {
  return moneyField(`${service.name} rate`).superRefine((cents, context) => {
    const message = cents <= MAX_CENTS && stripeObjection(service, cents);
    if (message) context.addIssue({ code: "custom", message });
  });
}
