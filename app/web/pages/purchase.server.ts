import { redirect } from "@remix-run/node";
import { z } from "zod";
import type { Person } from "~/domain/access/principal";
import { choiceField, optional } from "~/domain/basics/fields";
import type { Pricing } from "~/domain/catalog/products";
import { selectionOf } from "~/domain/catalog/selection";
import { idsOf } from "~/domain/catalog/services";
import { findProduct, soldProducts, soldServices } from "~/domain/catalog/store.server";
import { orderPath } from "~/domain/orders/paths";
import { buy } from "~/domain/shop/buy.server";
import { consultPath } from "~/ui/shop/consult-path";
import type { FormOptions } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { limitRate } from "../request/rate-limit.server";
import { redirectWithToast } from "../request/toast.server";
import { withQuery } from "../shared/urls";

export const productChoice = z.object({
  service: z.lazy(() => choiceField(idsOf(soldServices()), "Choose one of the listed services")),
  product: z.lazy(() => choiceField(idsOf(soldProducts()), "Choose one of the listed products")),
  method: optional(choiceField(["stripe", "invoice"], "Choose one of the listed ways to pay")),
});

const STALE_PRICES = "Reload the page to see the current prices";

const pricingSchema = z.object({
  rates: z.record(z.number().int().nonnegative().safe()),
  testMode: z.boolean(),
});

function parsePricing(json: string, context: z.RefinementCtx): Pricing {
  try {
    return pricingSchema.parse(JSON.parse(json));
  } catch {
    context.addIssue({ code: "custom", message: STALE_PRICES, fatal: true });
    return z.NEVER;
  }
}

/**
 * The browser says only what it wants, and what it was shown. Price, minutes and buyer are the
 * server's to decide.
 */
export const purchaseSchema = productChoice
  .extend({
    shownPricing: z.string().transform(parsePricing).optional(),
    shownOrderIds: z
      .string()
      .transform((ids) => ids.split(","))
      .optional(),
  })
  .superRefine(({ service, shownPricing }, context) => {
    // A page may be older than some services, but not than the one that it buys.
    if (!shownPricing || Object.hasOwn(shownPricing.rates, service)) return;
    context.addIssue({ code: "custom", path: ["shownPricing"], message: STALE_PRICES });
  });

export const PURCHASE_FAILURE: FormOptions = {
  countsAs: "checkout",
  failureTitle: "Payment Failed",
  unexpectedText: "Payment processing failed",
  invalidToast: ({ fieldErrors }) => ({
    title: "Payment Failed",
    description: Object.values(fieldErrors)[0],
  }),
};

type Choice = z.output<typeof purchaseSchema>;

/** The page on which a product is offered. */
export function shopPath({ service, product }: Pick<Choice, "service" | "product">): string {
  const offered = findProduct(product);
  const selection = offered && selectionOf(service, offered);
  return selection?.type ? consultPath(selection) : "/consultant";
}

/** Sends the buyer to Stripe, to the invoice, or to the page that asks first. */
export async function purchase(
  { address, testMode }: Visit,
  choice: Choice & { actor: Person },
): Promise<Response> {
  await limitRate("checkout", { address, account: choice.actor.id });
  const outcome = await buy({ ...choice, testMode }, shopPath(choice));
  switch (outcome.state) {
    case "checkout":
      return redirect(outcome.checkoutUrl, 303);
    case "ask-first": {
      const { service, product, method } = choice;
      return redirect(withQuery("/consultant/confirm-order", { service, product, method }), 303);
    }
    case "invoiced":
      return redirectWithToast(orderPath(outcome.orderId), {
        title: "Order Placed",
        description: "Your time is added as soon as we receive payment of the invoice.",
      });
    case "already-paid":
      return redirectWithToast(orderPath(outcome.orderId), {
        title: "Already Paid",
        description: "You have paid for this order, so nothing more was charged.",
      });
  }
}
