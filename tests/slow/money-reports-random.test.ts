import fc from "fast-check";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { addDays, addMonths } from "~/domain/basics/days";
import { DomainError } from "~/domain/basics/errors";
import { sum } from "~/domain/basics/numbers";
import { readBooks } from "~/domain/orders/books.server";
import { refundableCents } from "~/domain/orders/refund-rules";
import { sharesLeft } from "~/domain/orders/shares";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { issueCreditNote, writeOff } from "~/domain/payments/credit-note.server";
import { markOrderPaid, undoPayment } from "~/domain/payments/record-payment.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { receivePayment } from "~/domain/receivables/receive.server";
import { removeForeignPayment } from "~/domain/reconciliation/foreign-payments.server";
import { matchToInvoice } from "~/domain/reconciliation/match-payment.server";
import { takeOutTestKeyPayments } from "~/domain/reconciliation/test-keys.server";
import { applyRefund, undoRefund } from "~/domain/refunds/effects.server";
import { HEADINGS } from "~/domain/reports/month-end/receivables/headings";
import { revenueByMonth } from "~/domain/reports/revenue.server";
import { closeBooksThrough } from "~/domain/settings-page/close-books.server";
import { businessDate } from "~/domain/settings/books.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { fromNow, HOUR_MS, now, setClock } from "~/platform/clock";
import { db, type Prisma, transact, type User } from "~/platform/db/client.server";
import { makeClient, order } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { fee, invoice, QUEBEC, taxSiteAt, VAT } from "../support/invoices";
import { mergeInto } from "../support/merging";
import {
  cells,
  expectRowsToAddUp,
  expectToTie,
  read,
  readAll,
  type Row,
  total,
} from "../support/money-reports";
import { expectSumsToEqualARecount } from "../support/recount";

const actor = SYSTEM;
const MONTHS = 3;
const STEPS_A_MONTH = 90;

interface Turn {
  /** From 0 to 999, anew on each call. */
  roll: () => number;
  clients: User[];
}

function pick<Item>({ roll }: Turn, items: Item[]): Item {
  if (items.length === 0) throw new DomainError("There is nothing to act on.");
  return items[roll() % items.length]!;
}

/** Often all of it. */
function part({ roll }: Turn, cents: number): number {
  return Math.ceil(cents * Math.min(1, (roll() + 1) / 700));
}

async function someOrder(turn: Turn, where: Prisma.OrderWhereInput = { status: "open" }) {
  return pick(turn, await db.order.findMany({ where, orderBy: { id: "asc" } }));
}

async function somePayment(turn: Turn, where: Prisma.PaymentWhereInput) {
  return pick(
    turn,
    await db.payment.findMany({ where, include: { refunds: true }, orderBy: { id: "asc" } }),
  );
}

/** As Stripe reports them: a chargeback ignores earlier refunds. */
async function giveBack(turn: Turn, kind: "refund" | "lost_dispute") {
  const payment = await somePayment(turn, { undoneAt: null });
  const amountCents = part(
    turn,
    kind === "refund" ? refundableCents(payment) : payment.amountCents,
  );
  if (amountCents === 0) return;
  const data = {
    paymentId: payment.id,
    kind,
    amountCents,
    status: "pending",
    createdAt: now(),
  } as const;
  await transact(async (tx) => applyRefund(tx, actor, await tx.refund.create({ data })));
}

async function payOnline(turn: Turn, livemode: boolean) {
  const { id, outstandingCents: amountCents } = await someOrder(turn);
  await transact((tx) =>
    receivePayment(tx, actor, id, { method: "stripe", amountCents, livemode }),
  );
}

const STEPS = {
  async invoice(turn: Turn) {
    const lines = Array.from({ length: 1 + (turn.roll() % 3) }, () =>
      fee(turn.roll() * 37 - 2000, { tax: pick(turn, ["VAT", "GST", null]) }),
    );
    await invoice(pick(turn, turn.clients), lines, { isTest: turn.roll() < 80 });
  },
  purchase: (turn: Turn) => order(pick(turn, turn.clients), "quick-15"),
  async pay(turn: Turn) {
    const { id: orderId, outstandingCents } = await someOrder(turn);
    const amountCents = part(turn, outstandingCents) + (turn.roll() < 150 ? 777 : 0);
    const date = addDays(businessDate(), -pick(turn, [0, 0, 3, 25]));
    await markOrderPaid({ actor, orderId, amountCents, date });
  },
  payOnline: (turn: Turn) => payOnline(turn, true),
  async testKey(turn: Turn) {
    await payOnline(turn, false);
    await takeOutTestKeyPayments(actor);
  },
  async undo(turn: Turn) {
    const { id, orderId } = await somePayment(turn, { method: "invoice", undoneAt: null });
    await undoPayment({ actor, orderId: orderId!, paymentId: id });
  },
  refund: (turn: Turn) => giveBack(turn, "refund"),
  chargeBack: (turn: Turn) => giveBack(turn, "lost_dispute"),
  async failRefund(turn: Turn) {
    const { id } = pick(
      turn,
      await db.refund.findMany({ where: { status: "pending" }, orderBy: { id: "asc" } }),
    );
    const failure = { where: { id }, data: { status: "failed" } } as const;
    await transact(async (tx) => undoRefund(tx, actor, await tx.refund.update(failure)));
  },
  async credit(turn: Turn) {
    const { id: orderId } = await someOrder(turn, { payments: { some: {} } });
    const left = sharesLeft(await readBooks(db, orderId)).lineCents;
    const amounts = left.map((cents) => (turn.roll() < 600 ? part(turn, Math.abs(cents)) : 0));
    await issueCreditNote({ actor, orderId, amounts });
  },
  writeOff: async (turn: Turn) => writeOff({ actor, orderId: (await someOrder(turn)).id }),
  cancel: async (turn: Turn) => cancelOrder({ actor, orderId: (await someOrder(turn)).id }),
  stray: ({ roll }: Turn) =>
    db.payment.create({
      data: {
        method: "stripe",
        amountCents: 1 + roll() * 9,
        settlesOrder: false,
        receivedAt: now(),
      },
    }),
  async match(turn: Turn) {
    const { id: paymentId } = await somePayment(turn, { orderId: null });
    const { id: orderId } = await someOrder(turn, { status: "open", isTest: false });
    const { number } = await db.billingDocument.findFirstOrThrow({
      where: { orderId, kind: "invoice" },
    });
    await matchToInvoice({ actor, paymentId, number: `INV-${number}` });
  },
  remove: async (turn: Turn) =>
    removeForeignPayment({ actor, paymentId: (await somePayment(turn, { orderId: null })).id }),
  async merge(turn: Turn) {
    const client = pick(turn, turn.clients);
    const { clientId } = await makeClient();
    await mergeInto(client.clientId, clientId, "manager");
    client.clientId = clientId;
  },
  async closeClient({ clients }: Turn) {
    await deleteUser({ actor, userId: clients[0]!.id });
    clients[0] = await makeClient();
  },
};

const NAMES = Object.keys(STEPS) as (keyof typeof STEPS)[];
const OFTEN = ["invoice", "invoice", "pay", "pay", "credit", "refund", "stray", "match"] as const;

function daysOf(month: string) {
  return { from: `${month}-01`, to: addDays(`${addMonths(month, 1)}-01`, -1) };
}

/** Every figure and row, without the clients' names, which follow the present. */
async function everythingIn(month: string): Promise<string> {
  const days = daysOf(month);
  const lists = [
    ...["closing", ...HEADINGS].map((rows) => read("receivables", days, { rows })),
    ...["invoice", "payment"].map((basis) => read("tax", days, { rows: "all", basis })),
  ];
  const unnamed = (key: string, value: unknown) => (key === "Client" ? undefined : value);
  return JSON.stringify([await Promise.all(lists), await readAll(days)], unnamed, 1);
}

function taxByRate(rows: Row[], orderId: string) {
  const own = rows.filter(
    (row) => row["Order ID"] === orderId && row.Rate !== "Overpaid or unmatched",
  );
  return ["VAT 19%", "GST 5% + QST 9.975%", "No tax rate"].map((rate) =>
    ["Net", "Tax, first part", "Tax, second part"].map((header) =>
      total(
        own.filter((row) => row.Rate === rate),
        header,
      ),
    ),
  );
}

test("the reports tie, and closed months stand, whatever happens", async () => {
  await freshDatabase();
  setClock("2027-01-01T12:00:00Z");
  await taxSiteAt(VAT);
  await taxSiteAt(QUEBEC);
  const rolls = fc.sample(fc.noBias(fc.nat(999)), { seed: 20270101, numRuns: 20_000 });
  const turn = {
    roll: () => rolls.pop()!,
    clients: [await makeClient(), await makeClient(), await makeClient()],
  };
  const months = Array.from({ length: MONTHS }, (_, index) => addMonths("2027-01", index));
  const succeeded = new Set<string>();
  const closed = new Map<string, string>();

  for (const [index, month] of months.entries()) {
    for (let step = 0; businessDate() <= daysOf(month).to; step += 1) {
      const name = pick(turn, [...NAMES, ...OFTEN, ...OFTEN]);
      try {
        await STEPS[name](turn);
        succeeded.add(name);
      } catch (error) {
        if (!(error instanceof DomainError)) throw error;
      }
      if (step % 10 === 0) await expectSumsToEqualARecount();
      // Some steps share an instant.
      setClock(fromNow((turn.roll() % 4) * Math.round(480 / STEPS_A_MONTH) * HOUR_MS));
      const last = months[index - 1];
      if (step !== 20 || !last) continue;
      await closeBooksThrough(actor, daysOf(last).to);
      closed.set(last, await everythingIn(last));
    }
  }

  expect([...succeeded].sort()).toEqual([...NAMES].sort());
  expect(await checkIntegrity()).toEqual([]);
  expect(closed.size).toBe(MONTHS - 1);
  for (const [month, before] of closed) expect(await everythingIn(month)).toBe(before);

  const balances = (rows: Row[], header: string) =>
    cells(
      rows.filter((row) => row[header]),
      "Client ID",
      header,
    ).sort();
  const dashboard = (await revenueByMonth("America/New_York")).slice(-MONTHS - 1);
  const december = await read("receivables", daysOf("2026-12"));
  let closing = balances(december.rows, "Closing");
  for (const [index, month] of months.entries()) {
    const reports = await readAll(daysOf(month));
    expectToTie(reports);
    expect(balances(reports.receivables.tables.movement!, "Opening")).toEqual(closing);
    closing = balances(reports.receivables.tables.movement!, "Closing");
    expect(reports.cash.figures.Revenue).toBe(sum(Object.values(dashboard[index]!.values)));
  }

  await expectRowsToAddUp("receivables", daysOf("2027-02"));
  await expectRowsToAddUp("tax", daysOf("2027-02"));
  await expectRowsToAddUp("tax", daysOf("2027-02"), { basis: "payment" });
  await expectRowsToAddUp("cash", daysOf("2027-02"));

  const always = { from: "2026-01-01", to: "2027-12-31" };
  const owed = await read("receivables", always, { rows: "closing" });
  const invoiced = await read("tax", always, { rows: "all" });
  const paid = await read("tax", always, { rows: "all", basis: "payment" });
  for (const { id, isTest, outstandingCents } of await db.order.findMany()) {
    const own = owed.rows.filter((row) => row["Order ID"] === id);
    expect(total(own, "Outstanding")).toBe(isTest ? 0 : outstandingCents);
    if (outstandingCents === 0)
      expect(taxByRate(paid.rows, id)).toEqual(taxByRate(invoiced.rows, id));
  }
}, 120_000);
