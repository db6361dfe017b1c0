/** The payments that wait to be compared one by one. */
import type Stripe from "stripe";
import { now } from "~/platform/clock";
import { db, type Payment, type Tx } from "~/platform/db/client.server";
import { usesTestKey } from "~/platform/stripe.server";
import { namesThisSite } from "../../payments/own-checkouts.server";

/** Each key sees only its own mode, and nobody keeps books of test orders paid with test cards. */
export function isCompared({ livemode, isTest }: Pick<Payment, "livemode" | "isTest">): boolean {
  return usesTestKey() ? livemode === false && !isTest : livemode === true;
}

/** For a charge that the books lack. One of release 1.0 names no site, and may be another's. */
export async function belongsInBooks({
  status,
  metadata,
  livemode,
}: Stripe.Charge): Promise<boolean> {
  const isTest = metadata.test === "true";
  return status === "succeeded" && isCompared({ livemode, isTest }) && namesThisSite(metadata);
}

/** Our side of a check: what has moved since an instant, is undecided, or differed last time. */
export async function queueOurPayments(tx: Tx, since: Date): Promise<void> {
  const livemode = !usesTestKey();
  await tx.paymentCheck.updateMany({ data: { isDue: true } });
  await tx.$executeRaw`
    INSERT OR IGNORE INTO "PaymentCheck" ("paymentIntentId", "placedAt", "isDue")
    SELECT "paymentIntentId", "receivedAt", 1 FROM "Payment"
    WHERE "id" IN (
        SELECT "id" FROM "Payment" WHERE "receivedAt" >= ${since}
        UNION SELECT "paymentId" FROM "Refund"
          WHERE "status" = 'pending' OR "appliedAt" >= ${since} OR "reversedAt" >= ${since}
        UNION SELECT "paymentId" FROM "Dispute" WHERE "status" = 'open' OR "closedAt" >= ${since})
      AND "paymentIntentId" IS NOT NULL AND "livemode" = ${livemode} AND (${livemode} OR NOT "isTest")`;
}

export async function queuePayment(
  tx: Tx,
  paymentIntentId: string,
  placedAt = now(),
): Promise<void> {
  await tx.paymentCheck.upsert({
    where: { paymentIntentId },
    create: { paymentIntentId, placedAt, isDue: true },
    update: { isDue: true },
  });
}

/** The newest, which goes to the back at once, so that one that always fails holds up no other. */
export async function takeNextPayment(): Promise<string | null> {
  const next = await db.paymentCheck.findFirst({
    where: { isDue: true },
    orderBy: { placedAt: "desc" },
  });
  if (!next) return null;
  const { paymentIntentId } = next;
  await db.paymentCheck.update({ where: { paymentIntentId }, data: { placedAt: new Date(0) } });
  return paymentIntentId;
}

/** One that still differs is looked at again by the next check, however old it is by then. */
export async function finishWith(tx: Tx, paymentIntentId: string, differs: boolean): Promise<void> {
  const where = { paymentIntentId };
  if (differs) await tx.paymentCheck.updateMany({ where, data: { isDue: false } });
  else await tx.paymentCheck.deleteMany({ where });
}
