import fc from "fast-check";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { addDays } from "~/domain/basics/days";
import { DomainError } from "~/domain/basics/errors";
import { sum } from "~/domain/basics/numbers";
import { expireDueLots, setLotExpiry } from "~/domain/ledger/expiry.server";
import { deleteDraft, findDraft, inputOf } from "~/domain/orders/drafts.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { issueCreditNote, writeOff } from "~/domain/payments/credit-note.server";
import { markOrderPaid, undoPayment } from "~/domain/payments/record-payment.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { invoiceUnbilledWork } from "~/domain/receivables/invoice-work.server";
import { writeInvoice } from "~/domain/receivables/issue.server";
import { takeOutTestKeyPayments } from "~/domain/reconciliation/test-keys.server";
import { applyRefund, undoRefund } from "~/domain/refunds/effects.server";
import { periodOf } from "~/domain/reports/month-end/period.server";
import { prepaidByClient } from "~/domain/reports/month-end/prepaid/balances.server";
import { renewRetainers } from "~/domain/retainers/renew.server";
import { completeDueTimers } from "~/domain/sessions/auto-complete.server";
import { startTimer } from "~/domain/sessions/timer-steps.server";
import { closeBooksThrough } from "~/domain/settings-page/close-books.server";
import { saveSettings } from "~/domain/settings-page/save.server";
import { settingsSchema } from "~/domain/settings-page/schemas.server";
import { businessDate } from "~/domain/settings/books.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { clearLeftovers } from "~/domain/test-mode/leftovers.server";
import { now, setClock } from "~/platform/clock";
import { db, type Prisma, transact } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { makeRetainer } from "../../sandbox/samples/retainers";
import { openDataFolder } from "../../sandbox/site/data-folder";
import { freshDatabase } from "../support/domain";
import { fee, hours, invoice, taxSiteAt, VAT } from "../support/invoices";
import { choose, type Model, NoTarget, STEPS, type Turn } from "../support/random-steps";
import { everyFigure, reportFigures } from "../support/reports";
import { book } from "../support/sessions";
import { settingsForm } from "../support/settings-form";
import { work } from "../support/work";

const actor = SYSTEM;
const MARCH = { from: "2027-03-01", to: "2027-03-31" };
const APRIL = { from: "2027-04-01", to: "2027-04-30" };

function moveTo(timeZone: string): Promise<void> {
  return saveSettings({
    actor,
    form: settingsSchema.parse(settingsForm({ timeZone })),
    testMode: false,
  });
}

async function someOrder(turn: Turn, where: Prisma.OrderWhereInput) {
  const orders = await db.order.findMany({ where, orderBy: { id: "asc" } });
  return { actor, orderId: choose(orders, turn).id };
}

async function somePayment(turn: Turn, where: Prisma.PaymentWhereInput = {}) {
  return choose(
    await db.payment.findMany({ where: { undoneAt: null, ...where }, orderBy: { id: "asc" } }),
    turn,
  );
}

const MONEY_STEPS = {
  async sellHours({ client, size }: Turn) {
    await invoice(client, [hours(1, { unitPriceCents: size * 331 }), fee(999), fee(-size)]);
  },
  async draftWork() {
    await invoiceUnbilledWork({
      actor,
      through: businessDate(),
      groupBy: "service",
      hasTimesheet: false,
    });
  },
  async issue(turn: Turn) {
    const order = await someOrder(turn, { status: "draft" });
    const draft = inputOf(await findDraft(db, order.orderId));
    const lines = draft.lines.map((line) => ({ ...line, unitPriceCents: turn.size * 701 }));
    await writeInvoice({ ...order, ...draft, lines, intent: "issue" });
  },
  dropDraft: async (turn: Turn) => deleteDraft(await someOrder(turn, { status: "draft" })),
  async pay(turn: Turn) {
    const date = addDays(businessDate(), -(turn.choice % 3));
    const amountCents = turn.size > 20 ? undefined : turn.size * 50;
    await markOrderPaid({ ...(await someOrder(turn, { status: "open" })), date, amountCents });
  },
  async undo(turn: Turn) {
    const { id: paymentId, orderId } = await somePayment(turn);
    await undoPayment({ actor, orderId: orderId!, paymentId });
  },
  async credit(turn: Turn) {
    const order = await someOrder(turn, { status: { in: ["open", "paid"] } });
    const amounts = (await db.orderLine.findMany({ where: { orderId: order.orderId } })).map(
      ({ netCents }) => Math.max(0, turn.size > 40 ? netCents : Math.floor(netCents / 3)),
    );
    await issueCreditNote({ ...order, amounts });
  },
  forgive: async (turn: Turn) => writeOff(await someOrder(turn, { status: "open" })),
  withdraw: async (turn: Turn) => cancelOrder(await someOrder(turn, { status: "open" })),
  async chargeBack(turn: Turn) {
    const { id: paymentId, amountCents } = await somePayment(turn, { refunds: { none: {} } });
    const data = {
      paymentId,
      amountCents,
      kind: "lost_dispute",
      status: "pending",
      createdAt: now(),
    } as const;
    await transact(async (tx) => applyRefund(tx, actor, await tx.refund.create({ data })));
  },
  async winAppeal(turn: Turn) {
    const { id } = choose(await db.refund.findMany({ where: { status: "pending" } }), turn);
    await transact(async (tx) =>
      undoRefund(tx, actor, await tx.refund.update({ where: { id }, data: { status: "failed" } })),
    );
  },
  async retain({ client, size, choice }: Turn) {
    const startsOn = addDays(businessDate(), -(choice % 6));
    await makeRetainer(client, { startsOn, minutes: size * 2, needsReview: choice % 2 === 0 });
  },
  renew: () => renewRetainers(),
  async tryTestMode({ client }: Turn) {
    await buy(client, "hours-1", { testMode: true });
    await transact((tx) => clearLeftovers(tx, actor));
  },
  moveZone: (turn: Turn) =>
    moveTo(choose(["Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Berlin"], turn)),
  async closeClient({ client }: Turn) {
    await deleteUser({ actor, userId: client.id });
    Object.assign(client, await makeClient());
  },
};

const ALL_STEPS = { ...STEPS, ...MONEY_STEPS };

type StepName = keyof typeof ALL_STEPS;

const NAMES = Object.keys(ALL_STEPS) as StepName[];
const COMMON: StepName[] = [
  "buy",
  "work",
  "work",
  "work",
  "draftWork",
  "issue",
  "pay",
  "book",
  "start",
  "nextDay",
  "cover",
  "writeOff",
  "discount",
  "redateWork",
  "chargeBack",
  "winAppeal",
];

/** These seldom find a timer or a lot in the right state. */
const RARE: StepName[] = ["pause", "resume", "extend", "correct", "deduct"];

const steps = (length: number) =>
  fc.array(
    fc.record({
      name: fc.constantFrom(...NAMES, ...COMMON),
      isFirstClient: fc.boolean(),
      size: fc.integer({ min: 1, max: 60 }),
      choice: fc.nat(99),
    }),
    { minLength: length, maxLength: length },
  );

/** Cut at every day, each client's closing is the next opening, and the last is what the lots hold. */
async function expectToRollForward(): Promise<void> {
  let closings = new Map<string | null, object>();
  for (let day = "2027-03-19"; day <= "2027-04-20"; day = addDays(day, 1)) {
    const rolls = await prepaidByClient(periodOf({ from: day, to: day }));
    const held = (end: "opening" | "closing") =>
      new Map(rolls.filter((roll) => roll[end].minutes).map((roll) => [roll.clientId, roll[end]]));
    expect(held("opening")).toEqual(closings);
    for (const { closing } of rolls) {
      expect(Math.min(closing.minutes, closing.cents)).toBeGreaterThanOrEqual(0);
      if (closing.minutes === 0) expect(closing.cents).toBe(0);
    }
    closings = held("closing");
  }
  const lots = await db.lot.findMany({ where: { isTest: false } });
  const always = { from: "2027-01-01", to: "2027-12-31" };
  expect((await reportFigures("prepaid", always, { in: "hours" })).Closing).toBe(
    sum(lots.map((lot) => lot.totalMinutes - lot.usedMinutes)),
  );
  const { _sum } = await db.consultingSession.aggregate({
    where: { isTest: false, status: "completed" },
    _sum: { usedMinutes: true },
  });
  expect((await reportFigures("time", always)).Worked).toBe(_sum.usedMinutes ?? 0);
}

test("whatever happens after a month is closed, its reports stay as they were", async () => {
  const tried = new Set<StepName>();

  const staysClosed = fc.asyncProperty(steps(40), steps(80), async (march, april) => {
    const folder = await openDataFolder();
    try {
      setClock("2027-03-26T15:00:00Z");
      await taxSiteAt(VAT);
      const [first, second, staff] = [await makeClient(), await makeClient(), await makeAdmin()];
      await db.client.update({ where: { id: second.clientId }, data: { termsDays: 30 } });
      const model: Model = { givenMinutes: 0, stopwatches: new Map() };
      /** Whether the step was done, or refused for the closed books. */
      async function take({ name, isFirstClient, ...turn }: (typeof march)[number]) {
        try {
          await ALL_STEPS[name]({ ...turn, model, staff, client: isFirstClient ? first : second });
          return true;
        } catch (error) {
          if (!(error instanceof DomainError || error instanceof NoTarget)) throw error;
          return error.message.startsWith("The books are closed");
        }
      }

      for (const step of march) await take(step);
      // So that March leaves work to cover, write off or invoice.
      for (const client of [first, second]) {
        const { id } = await work(staff, client, { minutes: 200, service: "ai-integration" });
        model.stopwatches.set(id, { allottedMinutes: 200, seconds: 200 * 60, isRunning: false });
        await buy(client, "hours-1", { service: "ai-integration" });
      }
      if (businessDate() <= MARCH.to) setClock("2027-04-01T12:00:00Z");
      await closeBooksThrough(actor, MARCH.to);
      const closed = await everyFigure(MARCH);
      for (const step of april) if (await take(step)) tried.add(step.name);
      setClock("2027-05-01T12:00:00Z");
      await renewRetainers();
      await expireDueLots();

      expect(await everyFigure(MARCH)).toEqual(closed);
      await expectToRollForward();
      expect(await checkIntegrity()).toEqual([]);
    } finally {
      await folder.remove();
    }
  });

  await fc.assert(staysClosed, {
    seed: 20270401,
    numRuns: 4,
    endOnFailure: true,
  });
  expect(NAMES.filter((name) => !tried.has(name) && !RARE.includes(name))).toEqual([]);
}, 240_000);

test("closed days keep their zone, and no later day reaches into them", async () => {
  await freshDatabase();
  setClock("2027-04-01T02:00:00Z");
  const client = await makeClient();
  await buy(client, "hours-2");
  const orderId = await invoice(client, [fee(5000)]);
  setClock("2027-04-03T15:00:00Z");
  await closeBooksThrough(actor, MARCH.to);
  const closed = await everyFigure(MARCH);

  await moveTo("Pacific/Kiritimati");
  await markOrderPaid({ actor, orderId, date: APRIL.from });
  expect(await everyFigure(MARCH)).toEqual(closed);
  expect(periodOf(APRIL)).toMatchObject({
    startsAt: periodOf(MARCH).endsAt,
    endsAt: new Date("2027-04-30T10:00:00Z"),
  });
});

test("hours are not used before they were bought, though a new zone has turned today back", async () => {
  await freshDatabase();
  setClock("2027-04-01T10:30:00Z");
  const [staff, client] = [await makeAdmin(), await makeClient()];
  await moveTo("Pacific/Kiritimati");
  await buy(client, "hours-2");
  await moveTo("Pacific/Pago_Pago");
  await work(staff, client);
  expect(await reportFigures("prepaid", MARCH)).toMatchObject({ Used: 0, Closing: 0 });
  expect(await reportFigures("prepaid", APRIL)).toMatchObject({ Used: 15_000, Closing: 15_000 });
});

test("closing first counts a timer and an expiry that were due, though their jobs have not run", async () => {
  await freshDatabase();
  setClock("2027-03-31T15:00:00Z");
  const client = await makeClient();
  await buy(client, "hours-2");
  await setLotExpiry({ actor, lotId: (await db.lot.findFirstOrThrow()).id, expiresOn: MARCH.to });
  await startTimer({ actor, sessionId: await book(client, 30) });
  setClock("2027-04-02T15:00:00Z");
  await closeBooksThrough(actor, MARCH.to);
  await completeDueTimers();

  expect(await reportFigures("prepaid", MARCH)).toMatchObject({
    Used: 7500,
    Expired: 22_500,
    Closing: 0,
  });
  expect(await reportFigures("time", MARCH)).toMatchObject({ Worked: 30, Earned: 7500 });
});

test("hours paid with a test key leave the reports, unless they covered work of a closed month", async () => {
  await freshDatabase();
  setClock("2027-04-02T15:00:00Z");
  const [staff, early, late] = [await makeAdmin(), await makeClient(), await makeClient()];
  for (const [client, date] of [
    [early, MARCH.to],
    [late, APRIL.from],
  ] as const) {
    await buy(client, "hours-2");
    await work(staff, client, { date });
  }
  await db.payment.updateMany({ data: { livemode: false } });
  await closeBooksThrough(actor, MARCH.to);
  const closed = await everyFigure(MARCH);

  await takeOutTestKeyPayments(actor);
  expect(await everyFigure(MARCH)).toEqual(closed);
  expect(await reportFigures("prepaid", APRIL)).toMatchObject({
    Sold: 0,
    Used: 0,
    Expired: 0,
    Closing: 0,
  });
  expect(await reportFigures("time", APRIL)).toMatchObject({ Worked: 0, Earned: -15_000 });
  expect(await checkIntegrity()).toEqual([]);
});
