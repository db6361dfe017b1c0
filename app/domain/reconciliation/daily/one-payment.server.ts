/** Compares one payment in full, after the ordinary ways of recording have had their chance. */
import { db, transact } from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import { isStripeError, stripeClient } from "~/platform/stripe.server";
import { adminOrderPath } from "../../orders/paths";
import { isUnknownToStripe } from "../../payments/stripe-calls.server";
import { recordDispute } from "../../refunds/disputes.server";
import { recordStripeRefund } from "../../refunds/stripe-refunds.server";
import { isOwnPayment } from "../webhook.server";
import {
  type Difference,
  differencesOf,
  type OurRecord,
  type StripeRecord,
  WITH_RETURNS,
} from "./differences.server";
import { feesOf, recordFees } from "./fees.server";
import { flagDifferences } from "./flags.server";
import { PAGE_LIMIT, readCharges } from "./lists.server";
import { belongsInBooks, finishWith } from "./queue.server";

/** Its charges, refunds and disputes. */
const READS_A_LOOK = 3;

const UNKNOWN: StripeRecord = { charge: null, refunds: [], disputes: [] };

function readOurs(paymentIntentId: string): Promise<OurRecord | null> {
  return db.payment.findUnique({ where: { paymentIntentId }, include: WITH_RETURNS });
}

async function readTheirs(payment_intent: string, withFees: boolean): Promise<StripeRecord> {
  const stripe = await stripeClient();
  try {
    const { data: charges } = await readCharges({ payment_intent }, withFees);
    const charge = charges.find(({ status }) => status === "succeeded") ?? charges[0];
    if (!charge) return UNKNOWN;
    const params = { payment_intent, limit: PAGE_LIMIT };
    const refunds = await stripe.v1.refunds.list(params).autoPagingToArray({ limit: 1000 });
    const { data: disputes } = await stripe.v1.disputes.list(params);
    return { charge, refunds, disputes };
  } catch (error) {
    if (isUnknownToStripe(error)) return UNKNOWN;
    throw error;
  }
}

/** What cannot be recorded is left to show as a difference. */
async function tryTo(record: () => Promise<unknown>): Promise<void> {
  try {
    await record();
  } catch (error) {
    if (isStripeError(error) && !isUnknownToStripe(error)) throw error;
    log.error({ err: error }, "could not record what Stripe reports");
  }
}

async function repair(paymentIntentId: string, { refunds, disputes }: StripeRecord): Promise<void> {
  await tryTo(() => isOwnPayment(paymentIntentId));
  // Oldest first, so that a failed refund is undone before the one that replaced it counts.
  for (const refund of refunds.toReversed()) await tryTo(() => recordStripeRefund(refund));
  for (const dispute of disputes) await tryTo(() => transact((tx) => recordDispute(tx, dispute)));
}

interface Look {
  theirs: StripeRecord;
  differences: Difference[];
  wasRepaired: boolean;
  reads: number;
}

async function look(paymentIntentId: string, withFees: boolean): Promise<Look> {
  const theirs = await readTheirs(paymentIntentId, withFees);
  const ours = await readOurs(paymentIntentId);
  // Another app's sale can be removed from the books while it waits here.
  if (!ours && theirs.charge && !(await belongsInBooks(theirs.charge))) {
    return { theirs, differences: [], wasRepaired: false, reads: READS_A_LOOK };
  }
  const before = differencesOf(paymentIntentId, ours, theirs);
  if (theirs.charge) await repair(paymentIntentId, theirs);
  const differences = differencesOf(paymentIntentId, await readOurs(paymentIntentId), theirs);
  // Recording a missing payment takes about as many again.
  const reads = theirs.charge ? READS_A_LOOK * (ours ? 1 : 2) : 1;
  return { theirs, differences, wasRepaired: differences.length < before.length, reads };
}

export async function comparePayment(
  paymentIntentId: string,
  withFees: boolean,
): Promise<Pick<Look, "wasRepaired" | "reads">> {
  const first = await look(paymentIntentId, withFees);
  // A webhook can overtake a reading, so only what two looks agree on is a difference.
  const second = first.differences.length > 0 ? await look(paymentIntentId, withFees) : null;
  const differences = (second?.differences ?? []).filter((difference) =>
    first.differences.some(({ name }) => name === difference.name),
  );
  const { charge, disputes } = (second ?? first).theirs;

  await transact(async (tx) => {
    const payment = await tx.payment.findUnique({ where: { paymentIntentId } });
    if (payment && charge) await recordFees(tx, feesOf(payment, charge, disputes));
    const path = payment ? adminOrderPath(payment.orderId) : "/admin/payments";
    const differs = await flagDifferences(tx, { paymentIntentId, path }, differences);
    await finishWith(tx, paymentIntentId, differs);
  });
  return { wasRepaired: first.wasRepaired, reads: first.reads + (second?.reads ?? 0) };
}
