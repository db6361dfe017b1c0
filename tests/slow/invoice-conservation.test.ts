import fc from "fast-check";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { DomainError } from "~/domain/basics/errors";
import { sum } from "~/domain/basics/numbers";
import { readBooks } from "~/domain/orders/books.server";
import { isStanding, refundableCents } from "~/domain/orders/refund-rules";
import { sharesLeft } from "~/domain/orders/shares";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { issueCreditNote, writeOff } from "~/domain/payments/credit-note.server";
import { undoPayment } from "~/domain/payments/record-payment.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { applyRefund, undoRefund } from "~/domain/refunds/effects.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { totalTax } from "~/domain/tax/compute";
import { now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import {
  documentsOf,
  fee,
  hours,
  invoice,
  QUEBEC,
  taxSiteAt,
  transfer,
  VAT,
} from "../support/invoices";

const actor = SYSTEM;

const lineShape = fc.record({
  cents: fc.oneof(fc.integer({ min: -3000, max: 90_000 }), fc.integer({ min: -3, max: 9 })),
  quantity: fc.integer({ min: 100, max: 3500 }),
  tax: fc.constantFrom("VAT", "GST", null),
  isHours: fc.boolean(),
});

interface Turn {
  orderId: string;
  /** Takes a random part of an amount, often all of it. */
  part: (cents: number) => number;
  pick: <Item>(items: Item[]) => Item;
}

const refusal = new DomainError("There is nothing to act on.");

async function somePayment({ orderId, pick }: Turn) {
  return pick(await db.payment.findMany({ where: { orderId }, include: { refunds: true } }));
}

/** As Stripe reports them: they are not asked for, and a chargeback ignores earlier refunds. */
async function returnFromOutside(turn: Turn, kind: "refund" | "lost_dispute") {
  const payment = await somePayment(turn);
  const amountCents = turn.part(kind === "refund" ? refundableCents(payment) : payment.amountCents);
  if (payment.undoneAt || amountCents === 0) throw refusal;
  const data = {
    paymentId: payment.id,
    kind,
    amountCents,
    status: "pending",
    createdAt: now(),
  } as const;
  await transact(async (tx) => applyRefund(tx, actor, await tx.refund.create({ data })));
}

const STEPS = {
  async pay({ orderId, part }: Turn) {
    await transfer(orderId, part((await readBooks(db, orderId)).outstandingCents));
  },
  async overpay({ orderId }: Turn) {
    await transfer(orderId, (await readBooks(db, orderId)).outstandingCents + 777);
  },
  async undo(turn: Turn) {
    await undoPayment({ actor, orderId: turn.orderId, paymentId: (await somePayment(turn)).id });
  },
  async refund(turn: Turn) {
    const payment = await somePayment(turn);
    await refundPayment({
      actor,
      paymentId: payment.id,
      amountCents: turn.part(refundableCents(payment)),
    });
  },
  refundInStripe: (turn: Turn) => returnFromOutside(turn, "refund"),
  chargeBack: (turn: Turn) => returnFromOutside(turn, "lost_dispute"),
  async failRefund({ orderId, pick }: Turn) {
    const { id } = pick(
      await db.refund.findMany({ where: { payment: { orderId }, status: "pending" } }),
    );
    await transact(async (tx) =>
      undoRefund(tx, actor, await tx.refund.update({ where: { id }, data: { status: "failed" } })),
    );
  },
  async credit({ orderId, part, pick }: Turn) {
    const left = sharesLeft(await readBooks(db, orderId)).lineCents;
    const chosen = pick([...left.keys()]);
    await issueCreditNote({
      actor,
      orderId,
      amounts: left.map((cents, index) => (index <= chosen ? part(Math.abs(cents)) : 0)),
    });
  },
  async discount({ orderId, pick }: Turn) {
    await discountLot({
      actor,
      lotId: pick(await db.lot.findMany({ where: { orderId } })).id,
      percent: 10,
    });
  },
  writeOff: ({ orderId }: Turn) => writeOff({ actor, orderId }),
  cancel: ({ orderId }: Turn) => cancelOrder({ actor, orderId }),
};

const NAMES = Object.keys(STEPS) as (keyof typeof STEPS)[];

const story = fc.record({
  lines: fc.array(lineShape, { minLength: 1, maxLength: 5 }),
  isOnTerms: fc.boolean(),
  steps: fc.array(
    fc.record({
      name: fc.constantFrom(...NAMES, "pay", "pay", "failRefund"),
      percent: fc.integer({ min: 1, max: 130 }),
      choice: fc.nat(99),
    }),
    { minLength: 8, maxLength: 14 },
  ),
});

/** From the payments and the issued documents alone, as an accountant would. */
async function expectToAddUp(orderId: string) {
  const order = await readBooks(db, orderId);
  const [issued, ...following] = await documentsOf(orderId);
  const signs = { invoice: 0, receipt: 0, credit_note: 1, credit_reversal: -1 };
  const credited = sum(following.map(({ kind, totalCents }) => signs[kind] * totalCents));
  const creditedTax = sum(following.map(({ kind, taxes }) => signs[kind] * totalTax(taxes)));
  const payments = order.payments.filter(({ undoneAt }) => !undoneAt);
  const returned = ({ refunds }: (typeof payments)[number]) => refunds.filter(isStanding);
  const paid = sum(payments.map(({ amountCents }) => amountCents));
  const refunded = sum(
    payments.map((payment) =>
      Math.min(payment.amountCents, sum(returned(payment).map(({ amountCents }) => amountCents))),
    ),
  );

  expect(paid - refunded + credited + order.outstandingCents).toBe(issued!.totalCents);
  for (const { lines, taxes, totalCents } of [issued!, ...following]) {
    expect(sum(lines.map(({ amountCents }) => amountCents)) + totalTax(taxes)).toBe(totalCents);
  }
  sharesLeft(order).lineCents.forEach((left, index) => {
    const billed = order.lines[index]!.netCents;
    expect(left >= Math.min(0, billed) && left <= Math.max(0, billed)).toBe(true);
  });
  if (order.outstandingCents !== 0) return;
  const taxKept = sum(
    payments.flatMap((payment) => [
      payment.taxCents,
      ...payment.taxCorrections.map(({ taxCents }) => taxCents),
      ...returned(payment).map(({ taxCents }) => -taxCents),
    ]),
  );
  expect(taxKept + creditedTax).toBe(totalTax(issued!.taxes));
}

test("total = paid − refunded + credited + outstanding, whatever happens to an invoice", async () => {
  await freshDatabase();
  await taxSiteAt(VAT);
  await taxSiteAt(QUEBEC);
  const [prepaying, onTerms] = [await makeClient(), await makeClient()];
  await db.client.update({ where: { id: onTerms.clientId }, data: { termsDays: 30 } });
  const succeeded = new Set<string>();
  const unlessRefused = (error: unknown) => {
    if (!(error instanceof DomainError)) throw error;
  };

  const addsUp = fc.asyncProperty(story, async ({ lines, isOnTerms, steps }) => {
    const inputs = lines.map(({ cents, isHours, ...line }) =>
      isHours ? hours(1, { ...line, unitPriceCents: Math.abs(cents) }) : fee(cents, line),
    );
    const orderId = await invoice(isOnTerms ? onTerms : prepaying, inputs).catch(unlessRefused);
    if (!orderId) return;
    for (const { name, percent, choice } of steps) {
      const part = (cents: number) => Math.ceil((cents * Math.min(percent, 100)) / 100);
      function pick<Item>(items: Item[]): Item {
        if (items.length === 0) throw refusal;
        return items[choice % items.length]!;
      }
      await STEPS[name]({ orderId, part, pick }).then(() => succeeded.add(name), unlessRefused);
      await expectToAddUp(orderId);
    }
  });

  await fc.assert(addsUp, { seed: 20270316, numRuns: 30, endOnFailure: true });
  expect([...succeeded].sort()).toEqual([...NAMES].sort());
  expect(await checkIntegrity()).toEqual([]);
}, 120_000);
