import { redirect } from "@remix-run/node";
import { z } from "zod";
import type { Person } from "~/domain/access/principal";
import { CURRENCIES } from "~/domain/basics/currency-list";
import { MINUTES_IN_DAY } from "~/domain/basics/days";
import { checkboxField, choiceField, integerField, optional } from "~/domain/basics/fields";
import { MAX_CENTS } from "~/domain/basics/stripe-amounts";
import { selectionOf } from "~/domain/catalog/selection";
import { idsOf } from "~/domain/catalog/services";
import { findProduct, soldProducts, soldServices } from "~/domain/catalog/store.server";
import { canonicalCode } from "~/domain/discounts/code";
import { CodeRefusal } from "~/domain/discounts/usable.server";
import { orderPath } from "~/domain/orders/paths";
import { buy } from "~/domain/shop/buy.server";
import type { ShownPricing } from "~/domain/shop/shown-prices";
import { FULL_RATE } from "~/domain/tax/compute";
import { consultPath } from "~/ui/shop/consult-path";
import type { FormOptions } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { limitGuesses, limitRate } from "../request/rate-limit.server";
import { redirectWithToast } from "../request/toast.server";
import { withQuery } from "../shared/urls";

/** Longer than any code, so what is cut to this length still matches none. */
const TYPED_CODE_LENGTH = 40;

/** Never invalid, so that a malformed code is refused in the same words as any other. */
const typedCode = z
  .unknown()
  .transform((typed) => [...canonicalCode(typed)].slice(0, TYPED_CODE_LENGTH).join("") || null);

export const productChoice = z.object({
  service: z.lazy(() => choiceField(idsOf(soldServices()), "Choose one of the listed services")),
  product: z.lazy(() => choiceField(idsOf(soldProducts()), "Choose one of the listed products")),
  method: optional(choiceField(["stripe", "invoice"], "Choose one of the listed ways to pay")),
  discountCode: typedCode,
});

const STALE_PRICES = "Reload the page to see the current prices";

const pricingSchema = z.object({
  rates: z.record(z.number().int().nonnegative().safe()),
  testMode: z.boolean(),
  taxRates: z.array(z.number().int().min(0).max(FULL_RATE)).max(2).optional(),
  currency: choiceField(CURRENCIES, STALE_PRICES).optional(),
  products: z
    .array(
      z.object({
        id: z.string(),
        minutes: z
          .number()
          .int()
          .positive()
          .max(MINUTES_IN_DAY * 365),
        discountPercent: z.number().int().min(0).max(100),
        validMonths: z.number().int().positive().nullable(),
      }),
    )
    .optional(),
});

function parsePricing(json: string, context: z.RefinementCtx): ShownPricing {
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
    shownCode: typedCode,
    shownTotal: optional(integerField("The total shown", { min: 0, max: MAX_CENTS })),
    /** The button that only asks for the total with the code. */
    apply: checkboxField,
  })
  .superRefine(({ service, product, shownPricing }, context) => {
    // A page may be older than some services and products, but not than those that it buys.
    if (!shownPricing) return;
    const { rates, products } = shownPricing;
    if (Object.hasOwn(rates, service) && (!products || idsOf(products).includes(product))) return;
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

function confirmPath({ service, product, method, discountCode }: Choice): string {
  return withQuery("/consultant/confirm-order", { service, product, method, discountCode });
}

/** Wraps whatever tells a buyer whether their code is good. Only a refused code counts. */
export function limitCodeGuesses<Result>(
  { address }: Pick<Visit, "address">,
  { actor, discountCode }: { actor: Person; discountCode: string | null },
  work: () => Promise<Result>,
): Promise<Result> {
  if (!discountCode) return work();
  const who = { address, account: actor.clientId };
  return limitGuesses("discountCode", who, work, (error) => error instanceof CodeRefusal);
}

/** Sends the buyer to Stripe, to the invoice, or to the page that asks first. */
export async function purchase(
  { address, testMode }: Visit,
  choice: Choice & { actor: Person },
): Promise<Response> {
  await limitRate("checkout", { address, account: choice.actor.id });
  const { discountCode, shownCode, shownTotal } = choice;
  const shownDiscount =
    shownCode && shownTotal !== null ? { code: shownCode, totalCents: shownTotal } : undefined;
  const hasSeenTotal = discountCode === (shownDiscount?.code ?? null);
  if (choice.apply || !hasSeenTotal) return redirect(confirmPath(choice), 303);

  const backTo = discountCode ? confirmPath(choice) : shopPath(choice);
  const outcome = await limitCodeGuesses({ address }, choice, () =>
    buy({ ...choice, shownDiscount, testMode }, backTo),
  );
  switch (outcome.state) {
    case "checkout":
      return redirect(outcome.checkoutUrl, 303);
    case "ask-first":
      return redirect(confirmPath(choice), 303);
    case "free":
      return redirectWithToast(orderPath(outcome.orderId), {
        title: "Order Placed",
        description: "There is nothing to pay. Your time is ready to book.",
      });
    case "invoiced":
      return redirectWithToast(orderPath(outcome.orderId), {
        title: "Order Placed",
        description: outcome.isOnTerms
          ? "Your time is ready to book. Please pay the invoice by its due date."
          : "Your time is added as soon as we receive payment of the invoice.",
      });
    case "already-paid":
      return redirectWithToast(orderPath(outcome.orderId), {
        title: "Already Paid",
        description: "You have paid for this order, so nothing more was charged.",
      });
  }
}
