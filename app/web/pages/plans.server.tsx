import { redirect } from "@remix-run/node";
import { renderToStaticMarkup } from "react-dom/server";
import { z } from "zod";
import { can } from "~/domain/access/permissions";
import type { Person } from "~/domain/access/principal";
import { choiceField, lineField } from "~/domain/basics/fields";
import { formatMoney } from "~/domain/basics/format";
import { prorate } from "~/domain/basics/numbers";
import { testPrice } from "~/domain/catalog/products";
import { offeredPlans, type Plan, serviceName } from "~/domain/catalog/store.server";
import { CLIENT_RETAINERS_PATH, orderPath } from "~/domain/orders/paths";
import { publishedSite } from "~/domain/pages/store.server";
import { describeRollover } from "~/domain/periods/terms";
import { buyPlan, type PlanOutcome } from "~/domain/shop/buy-plan.server";
import type { Offer } from "~/domain/shop/offer.server";
import { confirmPlanPath } from "~/domain/shop/plan-paths";
import { type PlanReview, reviewPlan } from "~/domain/shop/review-plan.server";
import { withTax } from "~/domain/tax/compute";
import { PlanCards, type ShownPlan } from "~/ui/shop/plan-cards";
import { form, type FormHandler } from "../request/forms.server";
import type { PortalVisit, Visit } from "../request/gate.server";
import { limitRate } from "../request/rate-limit.server";
import { redirectWithToast } from "../request/toast.server";
import { signInPath } from "../shared/sign-in-path";
import { PURCHASE_FAILURE } from "./purchase.server";

function hrefFor({ actor }: Visit, planId: string): string | null {
  const path = confirmPlanPath(planId);
  if (actor.kind !== "person") return signInPath(path);
  return can(actor, "orders.pay") ? path : null;
}

function shownPlan(visit: Visit, { testMode, tax }: Offer, plan: Plan): ShownPlan {
  const { id, name, description, minutes, feeCents, service } = plan;
  return {
    ...{ id, name, description, minutes },
    price: withTax(testMode ? testPrice() : feeCents, tax),
    priceNote: testMode
      ? "once, as a test"
      : `a month, at ${formatMoney(prorate(feeCents, 60, minutes))} an hour`,
    features: [
      `For ${service ? serviceName(service) : "any service"}`,
      describeRollover(plan).replace(/\.$/, ""),
      `Further work at ${formatMoney(plan.overageRateCents)} an hour`,
    ],
    href: hrefFor(visit, id),
  };
}

/**
 * The plans on offer, or those that serve one service, as finished HTML: the public pages have no
 * script to spare for them. Undefined when there are none.
 */
export function drawPlans(
  visit: Visit,
  offer: Offer,
  service?: string,
  site = publishedSite(),
): string | undefined {
  const plans = offeredPlans()
    .filter((plan) => !service || !plan.service || plan.service === service)
    .map((plan) => shownPlan(visit, offer, plan));
  if (plans.length === 0) return undefined;
  const isPublic = !visit.url.pathname.toLowerCase().startsWith("/consultant");
  return renderToStaticMarkup(
    <PlanCards words={site.pages.consult.plans} plans={plans} isPublic={isPublic} />,
  );
}

const planPurchaseSchema = z.object({
  plan: lineField("Plan"),
  method: choiceField(["stripe", "invoice"], "Choose one of the listed ways to pay"),
  version: lineField("Version").catch(""),
  held: z.string().default(""),
});

function answer(outcome: PlanOutcome): Response | Promise<Response> {
  switch (outcome.state) {
    case "checkout":
      return redirect(outcome.checkoutUrl, 303);
    case "invoiced":
      return redirectWithToast(orderPath(outcome.orderId), {
        title: "Order Placed",
        description: "Your first month begins on the day that we receive payment of the invoice.",
      });
    case "already-ordered":
      return redirectWithToast(orderPath(outcome.orderId), {
        title: "Already Ordered",
        description: "This is your order of that plan. No second one was placed.",
      });
    case "already-held":
      return redirectWithToast(CLIENT_RETAINERS_PATH, {
        title: "Already Paid",
        description: "You have this plan, so nothing more was ordered or charged.",
      });
  }
}

export function planPurchaseForm({ address, testMode }: Visit): FormHandler<Response, Person> {
  return form(
    planPurchaseSchema,
    async ({ plan: planId, held, ...choice }, { actor }) => {
      await limitRate("checkout", { address, account: actor.id });
      const shownRetainerIds = held.split(",");
      return answer(await buyPlan({ ...choice, actor, planId, testMode, shownRetainerIds }));
    },
    PURCHASE_FAILURE,
  );
}

/** A plan that has been withdrawn sends its buyer back to the shop, also after a refused post. */
export async function loadPlanReview(
  { actor, testMode }: PortalVisit,
  planId: string,
): Promise<PlanReview> {
  if (offeredPlans().some(({ id }) => id === planId))
    return reviewPlan({ actor, planId, testMode });
  throw await redirectWithToast("/consult", {
    title: "Plan Not Available",
    description: "That plan is no longer offered, so it cannot be ordered.",
    tone: "error",
  });
}
