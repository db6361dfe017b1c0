/** The owner's list of the retainers that the shop offers. */
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { now } from "~/platform/clock";
import { db, type Plan, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError, found } from "../basics/errors";
import { lineField, optional } from "../basics/fields";
import { formatMoney } from "../basics/format";
import { type Paged, paginate } from "../basics/paging";
import { stripeMaximum, stripeMinimum } from "../basics/stripe-amounts";
import { recordCatalogChange } from "../catalog/change.server";
import { idsOf } from "../catalog/services";
import { offeredPlans, readCatalog } from "../catalog/store.server";
import { describeRollover, retainerTerms } from "../periods/terms";
import { NOT_ENDED } from "../retainers/find.server";
import { readTerms, termsFields, typedTerms } from "../retainers/schemas.server";
import { transactOnce } from "../submissions/once.server";
import { assertActiveService } from "../work/rules.server";

/** More would be no choice that a visitor can take in. */
const MAX_OFFERED = 12;

export type PlanDetails = Omit<Plan, "id" | "withdrawnAt">;

export const planSchema: z.ZodType<PlanDetails, z.ZodTypeDef, unknown> = z
  .object({
    ...termsFields,
    name: lineField("Name", 60),
    description: optional(lineField("Description")),
  })
  .transform(({ name, description, ...typed }) => ({ name, description, ...readTerms(typed) }));

/** As its form shows it. */
export function typedPlan(plan: Plan): Record<string, string> {
  return { name: plan.name, description: plan.description ?? "", ...typedTerms(plan) };
}

export interface ListedPlan extends PlanDetails {
  id: string;
  isWithdrawn: boolean;
  /** One for an archived service is not, although it has not been withdrawn. */
  isOffered: boolean;
  rollover: string;
  retainerCount: number;
}

/** Those on offer come first. */
export async function listPlans(actor: Principal, page: number): Promise<Paged<ListedPlan>> {
  authorize(actor, "site.manage");
  const offered = idsOf(offeredPlans());
  return paginate(page, await db.plan.count(), async (window) => {
    const plans = await db.plan.findMany({
      include: { _count: { select: { retainers: { where: NOT_ENDED } } } },
      orderBy: [
        { withdrawnAt: { sort: "desc", nulls: "first" } },
        { feeCents: "asc" },
        { id: "asc" },
      ],
      ...window,
    });
    return plans.map(({ _count, withdrawnAt, ...plan }) => ({
      ...plan,
      isWithdrawn: withdrawnAt !== null,
      isOffered: offered.includes(plan.id),
      rollover: describeRollover(plan),
      retainerCount: _count.retainers,
    }));
  });
}

export async function findPlan(actor: Principal, id: string, reader: Tx = db): Promise<Plan> {
  authorize(actor, "site.manage");
  return found(await reader.plan.findUnique({ where: { id } }), "plan");
}

/** Throws if the shop could not show it beside the others. */
async function assertOfferable(tx: Tx, plan: PlanDetails & { id?: string }): Promise<void> {
  const others = (await readCatalog(tx)).plans.filter(({ id }) => id !== plan.id);
  if (others.length >= MAX_OFFERED) {
    throw new DomainError(`The shop offers at most ${MAX_OFFERED} plans. Withdraw one first.`);
  }
  if (others.some(({ name }) => name.toLowerCase() === plan.name.toLowerCase())) {
    throw new DomainError(`A plan named ${plan.name} is on offer already.`, { field: "name" });
  }
  if (plan.feeCents < stripeMinimum() || plan.feeCents > stripeMaximum()) {
    const range = `from ${formatMoney(stripeMinimum())} to ${formatMoney(stripeMaximum())}`;
    throw new DomainError(`Fee must be ${range}, as for anything in the shop.`, { field: "fee" });
  }
}

/** The shop offers it at once. Returns its id. */
export async function addPlan(actor: Principal, details: PlanDetails): Promise<string> {
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx) => {
    if (details.service) assertActiveService(details.service);
    await assertOfferable(tx, details);
    const { id, name } = await tx.plan.create({ data: details });
    const summary = `Added the plan ${name}`;
    await recordCatalogChange(tx, {
      actor,
      action: "plan.added",
      summary,
      subjectId: id,
      after: details,
    });
    return id;
  });
}

export function editPlan(actor: Principal, id: string, after: PlanDetails): Promise<void> {
  return transact(async (tx) => {
    const plan = await findPlan(actor, id, tx);
    const before = { name: plan.name, description: plan.description, ...retainerTerms(plan) };
    if (isDeepStrictEqual(before, after)) return;
    if (after.service && after.service !== plan.service) assertActiveService(after.service);
    if (!plan.withdrawnAt) await assertOfferable(tx, { ...after, id });
    await tx.plan.update({ where: { id }, data: after });
    const summary = `Changed the plan ${after.name}`;
    await recordCatalogChange(tx, {
      actor,
      action: "plan.changed",
      summary,
      subjectId: id,
      before,
      after,
    });
  });
}

/** Retainers that were bought from it go on either way. */
export function setPlanOffered(actor: Principal, id: string, isOffered: boolean): Promise<void> {
  return transact(async (tx) => {
    const plan = await findPlan(actor, id, tx);
    if (isOffered === !plan.withdrawnAt) return;
    if (isOffered) await assertOfferable(tx, plan);
    await tx.plan.update({ where: { id }, data: { withdrawnAt: isOffered ? null : now() } });
    await recordCatalogChange(tx, {
      actor,
      action: isOffered ? "plan.restored" : "plan.withdrawn",
      summary: isOffered ? `Offered the plan ${plan.name} again` : `Withdrew the plan ${plan.name}`,
      subjectId: id,
    });
  });
}
