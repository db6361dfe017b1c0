import { now } from "~/platform/clock";
import type { Retainer, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { type ClientReference, resolveClient } from "../accounts/client-reference.server";
import { findOpenClient } from "../accounts/clients.server";
import { addDays } from "../basics/days";
import { DomainError } from "../basics/errors";
import { formatDate } from "../basics/format";
import { usableCard } from "../orders/card-plan.server";
import { dayOfMonth } from "../periods/calendar";
import { assertPeriodOpen, businessDate } from "../settings/books.server";
import { isGlobalTestMode } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { assertActiveService } from "../work/rules.server";
import { auditRetainer } from "./find.server";
import { mailTerms } from "./mails.server";
import { catchUp } from "./renew.server";
import type { RetainerDetails } from "./schemas.server";

export interface NewRetainer extends RetainerDetails, ClientReference {
  actor: Principal;
  startsOn: string;
  /** By default that of the start. Another makes the first period short. */
  renewalDay: number | null;
}

async function assertStart(tx: Tx, startsOn: string): Promise<void> {
  const today = businessDate();
  if (startsOn < addDays(today, -365) || startsOn > addDays(today, 731)) {
    throw new DomainError("The start date must be within the last year or the next two.", {
      field: "startsOn",
    });
  }
  await assertPeriodOpen(tx, startsOn, "startsOn");
}

export async function assertPayable(
  tx: Tx,
  { clientId, method }: Pick<Retainer, "clientId" | "method">,
): Promise<void> {
  if (method === "invoice" || (await usableCard(tx, clientId))) return;
  throw new DomainError(
    "This client has no saved card. Its manager can save one in the portal, once the retainer is there.",
    { field: "chargesCard" },
  );
}

export type Started = {
  retainerId: string;
  /** Of the periods that had begun by today. */
  issued: number;
  drafted: number;
};

/** One that starts today or earlier makes its periods at once. */
export async function startRetainer(request: NewRetainer): Promise<Started> {
  const { actor, terms, name, poNumber, needsReview, method, startsOn } = request;
  authorize(actor, "payments.manage");
  if (isGlobalTestMode()) {
    throw new DomainError(
      "A retainer sends real invoices every month, so none can be started in test mode.",
    );
  }
  return transactOnce(actor, async (tx) => {
    const { clientId } = await resolveClient(tx, request);
    await findOpenClient(tx, clientId);
    if (terms.service) assertActiveService(terms.service);
    await assertStart(tx, startsOn);
    await assertPayable(tx, { clientId, method });

    const retainer = await tx.retainer.create({
      data: {
        ...terms,
        clientId,
        name,
        poNumber,
        needsReview,
        method,
        startsOn,
        renewalDay: request.renewalDay ?? dayOfMonth(startsOn),
        renewsOn: startsOn,
        createdAt: now(),
      },
    });
    const from = formatDate(startsOn);
    await auditRetainer(tx, retainer, {
      actor,
      action: "retainer.started",
      summary: `Started the retainer ${name} from ${from}`,
      after: terms,
    });
    await mailTerms(
      tx,
      retainer,
      `Your retainer ${name}`,
      `It runs from ${from}, and renews each month until you or we end it.`,
    );
    await catchUp(tx, actor, retainer);

    const retainerId = retainer.id;
    const drafted = await tx.order.count({ where: { retainerId, status: "draft" } });
    return {
      retainerId,
      drafted,
      issued: (await tx.order.count({ where: { retainerId } })) - drafted,
    };
  });
}
