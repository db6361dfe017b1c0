import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { addMinutes } from "~/domain/ledger/adjust-lot.server";
import { correctSession } from "~/domain/payments/correct-session.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { sweepRefunds } from "~/domain/refunds/sweep.server";
import { scheduleSession } from "~/domain/scheduling/book.server";
import { cancelBooking, markNoShow } from "~/domain/scheduling/cancel-booking.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { freshDatabase, freshShop } from "../support/domain";
import { flagMessages, sell } from "../support/payments";
import { book, elapse } from "../support/sessions";

const actor = SYSTEM;

/** A $150 hour, all of it booked for a session whose time has come. */
async function hourThatIsDue(stripe?: StripeStandIn) {
  if (!stripe) await freshDatabase();
  setClock(new Date());
  const sale = await sell("hours-1", stripe);
  const step = { actor, sessionId: await book(sale.client, 60) };
  elapse(60);
  const refund = (amountCents?: number) =>
    refundPayment({ actor, paymentId: sale.paymentId, amountCents });
  return { ...sale, step, refund };
}

test("minutes refunded during a session do not return to the balance when it stops", async () => {
  const { step, refund, lot } = await hourThatIsDue();
  await startTimer(step);
  await refund();
  elapse(10);
  await stopTimer(step);
  expect(await lot()).toMatchObject({ totalMinutes: 10, usedMinutes: 10, reservedMinutes: 0 });
  expect(await flagMessages()).toEqual([expect.stringContaining("but 10 minutes")]);

  await correctSession({ ...step, seenMinutes: 10, usedMinutes: 0, note: null });
  expect(await lot()).toMatchObject({ totalMinutes: 0, usedMinutes: 0 });
  expect(await flagMessages()).toEqual([]);
  expect(await checkIntegrity()).toEqual([]);
});

test("a missed session returns only the minutes that are still paid for", async () => {
  const { step, refund, lot } = await hourThatIsDue();
  await refund(7500);
  await discountLot({ actor, lotId: (await lot()).id, percent: 25 });
  await markNoShow({ ...step, returnsMinutes: true });
  expect(await lot()).toMatchObject({ totalMinutes: 30, usedMinutes: 0, reservedMinutes: 0 });
  expect(await flagMessages()).toEqual([]);
});

test("a second refund that cancels the session takes the first one's shortfall once", async () => {
  const { step, refund, lot } = await hourThatIsDue();
  await refund(3750);
  await scheduleSession({ ...step, startsAt: fromNow(DAY_MS) });
  await refund(3750);
  expect(await lot()).toMatchObject({ totalMinutes: 30, reservedMinutes: 0 });
});

test("time that is added after a refund stays the client's when its booking is cancelled", async () => {
  const { client, step, refund, lot } = await hourThatIsDue();
  await markNoShow({ ...step, returnsMinutes: false });
  await refund();
  elapse(1);
  await addMinutes({ actor, lotId: (await lot()).id, minutes: 30 });
  await cancelBooking({ actor, sessionId: await book(client, 30) });
  expect(await lot()).toMatchObject({ totalMinutes: 90, usedMinutes: 60 });
});

test("minutes that were taken back late return if the refund fails", async () => {
  const stripe = await freshShop();
  const { step, refund, lot } = await hourThatIsDue(stripe);
  await refund();
  await markNoShow({ ...step, returnsMinutes: true });
  expect(await lot()).toMatchObject({ totalMinutes: 0 });

  await stripe.setRefundStatus((await db.refund.findFirstOrThrow()).stripeRefundId!, "failed");
  await sweepRefunds();
  expect(await lot()).toMatchObject({ totalMinutes: 60 });
});
