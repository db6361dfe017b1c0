import { isDeepStrictEqual } from "node:util";
import { Prisma, transact } from "~/platform/db/client.server";
import { authorize } from "../access/scope";
import { formatDate } from "../basics/format";
import { invoicesAwaitingCard } from "../orders/card-plan.server";
import { mailUncharged } from "../orders/invoice-mails.server";
import { comingTerms, retainerTerms } from "../periods/terms";
import { assertActiveService } from "../work/rules.server";
import { auditRetainer, findUnended, type RetainerStep } from "./find.server";
import { mailTerms } from "./mails.server";
import type { RetainerDetails } from "./schemas.server";
import { goesOn, hasBegun } from "./standing";
import { assertPayable } from "./start.server";

/** The terms change with the next period, and all else at once. */
export function changeRetainer(change: RetainerStep & RetainerDetails): Promise<void> {
  const { actor, terms, name, poNumber, needsReview, method } = change;
  authorize(actor, "payments.manage");
  return transact(async (tx) => {
    const before = await findUnended(tx, change, "payments.manage");
    const { id, clientId, renewsOn } = before;
    const isKept = [before.service, comingTerms(before).service].includes(terms.service);
    if (terms.service && !isKept) assertActiveService(terms.service);
    if (method !== before.method) await assertPayable(tx, { clientId, method });
    const noLongerCharged =
      method === "invoice" ? await invoicesAwaitingCard(tx, { retainerId: id }) : [];

    const isAsToday = isDeepStrictEqual(retainerTerms(terms), retainerTerms(before));
    const timed = hasBegun(before) ? { nextTerms: isAsToday ? Prisma.DbNull : terms } : terms;
    const retainer = await tx.retainer.update({
      where: { id },
      data: { name, poNumber, needsReview, method, ...timed },
    });
    if (isDeepStrictEqual(retainer, before)) return;
    for (const order of noLongerCharged) {
      await mailUncharged(tx, order, "This retainer is no longer paid by card.");
    }

    const [was, is] = [before, retainer].map((row) => ({
      name: row.name,
      poNumber: row.poNumber,
      needsReview: row.needsReview,
      method: row.method,
      ...comingTerms(row),
    }));
    await auditRetainer(tx, retainer, {
      actor,
      action: "retainer.changed",
      summary: `Changed the retainer ${name}`,
      before: was,
      after: is,
    });
    if (isDeepStrictEqual(comingTerms(retainer), comingTerms(before))) return;
    const from = goesOn(retainer) ? `from ${formatDate(renewsOn)}` : "if it goes on";
    await mailTerms(tx, retainer, `New terms for your retainer ${name}`, `These hold ${from}.`);
  });
}
