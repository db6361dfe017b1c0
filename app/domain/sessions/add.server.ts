/** The sessions that an admin adds by hand. */
import { now } from "~/platform/clock";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { formatCount, formatMoney } from "../basics/format";
import { TEST_PRICE_CENTS } from "../catalog/products";
import { clientPurse, type PurseChoice } from "../ledger/client-purse.server";
import { transactOnce } from "../submissions/once.server";
import { completeSession } from "./complete.server";
import { createPrepaidSession } from "./create.server";
import { doneBy } from "./timer-state.server";

interface NewSession extends PurseChoice {
  actor: Principal;
  minutes: number;
}

/** Draws nothing from the balance: the time used is billed when it ends. Returns its id. */
export async function createAfterwardsSession(
  terms: NewSession & { priceCents: number },
): Promise<string> {
  const { actor, minutes } = terms;
  authorize(actor, "sessions.run");
  return transactOnce(actor, async (tx) => {
    const { purse, personId } = await clientPurse(tx, terms);
    const priceCents = purse.isTest ? TEST_PRICE_CENTS : terms.priceCents;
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
