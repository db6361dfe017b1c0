/** What buying a plan would mean for one buyer, as the page that asks first shows it. */
import {
  db,
  type PaymentMethod,
  type Plan,
  type Prisma,
  type Tx,
} from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";
import { can } from "../access/permissions";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";
import { DomainError } from "../basics/errors";
import { siteCurrency } from "../basics/formats";
import { PAGE_SIZE } from "../basics/paging";
import { readDeal } from "../catalog/deal.server";
import { testPrice } from "../catalog/products";
import { offeredPlans, readCatalog } from "../catalog/store.server";
import { paymentMethods } from "../orders/create.server";
import { AWAITING_BANK, OWED } from "../orders/open-orders.server";
import { planConsent } from "../payments/card-consent.server";
import { describeRollover } from "../periods/terms";
import { NOT_ENDED } from "../retainers/find.server";
import { businessDate } from "../settings/books.server";
import { type TaxedPrice, withTax } from "../tax/compute";
import { clientTax } from "../tax/rates.server";

export interface PlanChoice {
  actor: Person;
  planId: string;
  testMode: boolean;
}

export interface PlanQuote {
  plan: Omit<Plan, "withdrawnAt">;
  /** Each month, or once in test mode. */
  price: TaxedPrice;
  isTest: boolean;
  methods: PaymentMethod[];
  /** What paying by card agrees to. Null if this buyer's card would not be saved. */
  consent: string | null;
  /** Changes whenever anything above does, but for the ways to pay. */
  version: string;
}

/** A retainer of the same plan that the client has, or has ordered and is yet to pay. */
export interface HeldPlan {
  retainerId: string;
  /** Null once it has begun. */
  unpaidOrderId: string | null;
  endsOn: string | null;
}

export interface PlanReview extends PlanQuote {
  rollover: string;
  held: HeldPlan[];
}

export async function quotePlan(
  reader: Tx,
  { actor, planId, testMode }: PlanChoice,
): Promise<PlanQuote> {
  const { clientId } = scopeOf(actor, "orders.pay");
  const plan = offeredPlans(await readCatalog(reader)).find(({ id }) => id === planId);
  if (!plan) throw new DomainError("That plan is no longer offered.", { code: "not_found" });

  const price = withTax(testMode ? testPrice() : plan.feeCents, await clientTax(reader, clientId));
  const methods = paymentMethods(await readDeal(reader, clientId));
  const savesCard = methods.includes("stripe") && !testMode && can(actor, "cards.manage");
  const shown = { plan, price, isTest: testMode, consent: savesCard ? planConsent() : null };
  return { ...shown, methods, version: hashToken(JSON.stringify([shown, siteCurrency()])) };
}

/** The client's first-month orders of the plan, whatever their price or way to pay. */
export function ordersOfPlan({ actor, planId, testMode }: PlanChoice): Prisma.OrderWhereInput {
  return { clientId: actor.clientId, origin: "shop", isTest: testMode, retainer: { planId } };
}

export async function heldPlans(reader: Tx, choice: PlanChoice): Promise<HeldPlan[]> {
  const running = { ...NOT_ENDED, OR: [{ endsOn: null }, { endsOn: { gte: businessDate() } }] };
  const orders = await reader.order.findMany({
    where: { ...ordersOfPlan(choice), OR: [OWED, AWAITING_BANK, { retainer: running }] },
    select: { id: true, retainer: true },
    orderBy: { createdAt: "desc" },
    take: PAGE_SIZE,
  });
  return orders.flatMap(({ id, retainer }) =>
    retainer
      ? {
          retainerId: retainer.id,
          unpaidOrderId: retainer.isPending ? id : null,
          endsOn: retainer.endsOn,
        }
      : [],
  );
}

export async function reviewPlan(choice: PlanChoice): Promise<PlanReview> {
  const quote = await quotePlan(db, choice);
  return { ...quote, rollover: describeRollover(quote.plan), held: await heldPlans(db, choice) };
}
