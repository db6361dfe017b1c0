/** The sessions that an admin adds by hand. */
import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { formatCount, formatMoney } from "../basics/format";
import { prorate } from "../basics/numbers";
import { MAX_CENTS } from "../basics/stripe-amounts";
import { readDeal } from "../catalog/deal.server";
import { testPrice } from "../catalog/products";
import type { Purse } from "../ledger/balance.server";
import { clientPurse, type PurseChoice } from "../ledger/client-purse.server";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { completeSession } from "./complete.server";
import { createPrepaidSession } from "./create.server";
import { doneBy } from "./timer-state.server";

interface NewSession extends PurseChoice {
  actor: Principal;
  minutes: number;
}

/** For a session that is given no price: at the client's own rate, or else the default price. */
async function usualPrice(tx: Tx, { clientId, service }: Purse, minutes: number): Promise<number> {
  const rateCents = (await readDeal(tx, clientId)).rates[service];
  if (rateCents === undefined) return settings().sessions.defaultPriceCents;
  return Math.min(MAX_CENTS, prorate(rateCents, minutes, 60));
}

/** Draws nothing from the balance: the time used is billed when it ends. Returns its id. */
export async function createAfterwardsSession(
  terms: NewSession & { priceCents: number | null },
): Promise<string> {
  const { actor, minutes } = terms;
  authorize(actor, "sessions.run");
  return transactOnce(actor, async (tx) => {
    const { purse, personId } = await clientPurse(tx, terms);
    const priceCents = purse.isTest
      ? testPrice()
      : (terms.priceCents ?? (await usualPrice(tx, purse, minutes)));
    const { id } = await tx.consultingSession.create({
      data: {
        ...purse,
        personId,
        minutes,
        priceCents,
        billing: "afterwards",
        status: "pending",
        createdAt: now(),
      },
    });
    await recordAudit(tx, {
      actor,
      action: "session.created",
      summary: `Added a pay-afterwards session of ${formatCount(minutes, "minute")} at ${formatMoney(priceCents)}`,
      clientId: purse.clientId,
      subjectId: id,
      after: { minutes, priceCents },
    });
    return id;
  });
}

/** Records work done off the clock as a finished session, paid from the balance. Returns its id. */
export async function logWork(work: NewSession & { note: string }): Promise<string> {
  const { actor, minutes, note } = work;
  authorize(actor, "sessions.run");
  return transactOnce(actor, async (tx) => {
    const { purse, personId } = await clientPurse(tx, work);
    const { id } = await createPrepaidSession(tx, { ...purse, personId, actor, minutes });
    const session = await tx.consultingSession.update({
      where: { id },
      data: { ...doneBy(actor), note, kind: "desk", packageName: "Logged Work" },
    });
    const reason = "Work logged";
    await completeSession(tx, { actor, session, usedMinutes: minutes, at: now(), reason });
    return id;
  });
}
