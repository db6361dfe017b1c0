/** Everything that can happen to minutes, as steps for the property test, with a model beside it. */
import { SYSTEM as actor } from "~/domain/access/principal";
import { addDays } from "~/domain/basics/days";
import { ANY_SERVICE } from "~/domain/catalog/services";
import { addMinutes, deductMinutes, editLot } from "~/domain/ledger/adjust-lot.server";
import { expireDueLots, expiryDate, setLotExpiry } from "~/domain/ledger/expiry.server";
import { grantHours } from "~/domain/ledger/grant.server";
import { lotVersion } from "~/domain/ledger/lot";
import { correctSession } from "~/domain/payments/correct-session.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { logWork } from "~/domain/sessions/add.server";
import { completeDueTimers } from "~/domain/sessions/auto-complete.server";
import { deleteSession } from "~/domain/sessions/delete.server";
import { extendTimer } from "~/domain/sessions/extend.server";
import {
  pauseTimer,
  resumeTimer,
  startTimer,
  stopTimer,
} from "~/domain/sessions/timer-steps.server";
import { deleteLot } from "~/domain/sessions/void-lot.server";
import { businessDate } from "~/domain/settings/books.server";
import { WORK } from "~/domain/work/accounted.server";
import { removeWork } from "~/domain/work/correct.server";
import type { WorkFields } from "~/domain/work/enter.server";
import { coverUnbilled, writeOffUnbilled } from "~/domain/work/settle.server";
import { DAY_MS, fromNow, HOUR_MS } from "~/platform/clock";
import { db, type Prisma, type User } from "~/platform/db/client.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import { mergeInto } from "./merging";
import { book, elapse } from "./sessions";
import { change, settle, work } from "./work";

interface Stopwatch {
  allottedMinutes: number;
  seconds: number;
  isRunning: boolean;
}

/** What the test itself has counted, without reading the ledger. */
export interface Model {
  /** Bought, granted and added, less what was deducted or edited away. */
  givenMinutes: number;
  stopwatches: Map<string, Stopwatch>;
}

export interface Turn {
  model: Model;
  client: User;
  /** Does the desk work. */
  staff: User;
  /** From 1 to 60. */
  size: number;
  /** Chooses among whatever the step can act on. */
  choice: number;
}

/** Thrown when there is nothing for a step to act on yet. */
export class NoTarget extends Error {}

const service = "web-development";

export function choose<Item>(items: Item[], { choice }: Turn): Item {
  const item = items[choice % items.length];
  if (item === undefined) throw new NoTarget();
  return item;
}

async function someLot(turn: Turn) {
  const lot = choose(await db.lot.findMany({ orderBy: { id: "asc" } }), turn);
  return { lot, change: { actor, lotId: lot.id } };
}

async function someSession(turn: Turn, where: Prisma.ConsultingSessionWhereInput) {
  const sessions = await db.consultingSession.findMany({ where, orderBy: { id: "asc" } });
  const { id: sessionId } = choose(sessions, turn);
  return { step: { actor, sessionId }, watch: turn.model.stopwatches.get(sessionId)! };
}

function track({ model }: Turn, sessionId: string, allottedMinutes: number, seconds = 0): void {
  model.stopwatches.set(sessionId, { allottedMinutes, seconds, isRunning: false });
}

function timerStep(
  operation: (step: { actor: typeof actor; sessionId: string }) => Promise<unknown>,
  { isRunning, ...where }: Prisma.ConsultingSessionWhereInput & { isRunning: boolean },
) {
  return async (turn: Turn) => {
    const { step, watch } = await someSession(turn, { finishedAt: null, ...where });
    await operation(step);
    watch.isRunning = isRunning;
  };
}

/** Today or one of the three days before. */
function someDay({ choice }: Turn): string {
  return addDays(businessDate(), -(choice % 4));
}

/** Work that moves goes on under a new id. */
function workStep(fieldsFor: (turn: Turn) => Partial<WorkFields>) {
  return async (turn: Turn) => {
    const { step, watch } = await someSession(turn, WORK);
    const fields = fieldsFor(turn);
    const minutes = fields.minutes ?? Math.ceil(watch.seconds / 60);
    const { id } = await change(actor, step.sessionId, fields);
    Object.assign(watch, { seconds: 0, isRunning: false });
    track(turn, id, minutes, minutes * 60);
  };
}

function pass({ model }: Turn, seconds: number): void {
  elapse(0, seconds);
  for (const watch of model.stopwatches.values()) {
    if (!watch.isRunning) continue;
    watch.seconds = Math.min(watch.allottedMinutes * 60, watch.seconds + seconds);
  }
}

export const STEPS = {
  async buy(turn: Turn) {
    const [product, minutes] = choose(
      [
        ["minutes-30", 30],
        ["hours-2", 120],
        ["quick-15", 15],
      ] as const,
      turn,
    );
    const codes = await db.discountCode.findMany({ orderBy: { code: "asc" } });
    const code = codes[turn.size % 6]?.code;
    const { id: orderId } = await buy(turn.client, product, { code });
    turn.model.givenMinutes += minutes;
    const session = await db.consultingSession.findUnique({ where: { orderId } });
    if (session) track(turn, session.id, minutes);
  },
  async grant({ model, client, size: minutes, choice }: Turn) {
    const expiresOn = expiryDate(fromNow(DAY_MS));
    const purse = { email: client.email, service: choice % 2 ? service : ANY_SERVICE };
    await grantHours({ actor, ...purse, minutes, reason: null, expiresOn });
    model.givenMinutes += minutes;
  },
  async book(turn: Turn) {
    track(turn, await book(turn.client, turn.size, fromNow(turn.choice * HOUR_MS)), turn.size);
  },
  start: timerStep(startTimer, { timer: null, isRunning: true }),
  pause: timerStep(pauseTimer, { status: "confirmed", isRunning: false }),
  resume: timerStep(resumeTimer, { timer: { state: "paused" }, isRunning: true }),
  stop: timerStep(stopTimer, { status: "confirmed", isRunning: false }),
  cancel: timerStep(deleteSession, { isRunning: false }),
  async extend(turn: Turn) {
    const { step, watch } = await someSession(turn, { status: "confirmed" });
    await extendTimer({ ...step, extraMinutes: turn.size });
    watch.allottedMinutes += turn.size;
  },
  async log(turn: Turn) {
    const { client, size: minutes } = turn;
    const id = await logWork({ actor, email: client.email, service, minutes, note: "Notes" });
    track(turn, id, minutes, minutes * 60);
  },
  async correct(turn: Turn) {
    const { step, watch } = await someSession(turn, { status: "completed" });
    const seenMinutes = Math.ceil(watch.seconds / 60);
    await correctSession({ ...step, seenMinutes, usedMinutes: turn.size, note: null });
    Object.assign(watch, { seconds: turn.size * 60, isRunning: false });
  },
  async work(turn: Turn) {
    const { staff, client, size, choice } = turn;
    const { id, minutes } = await work(staff, client, {
      minutes: size * 3,
      date: someDay(turn),
      isNotCharged: choice % 7 === 0,
    });
    track(turn, id, minutes, minutes * 60);
  },

  editWork: workStep((turn) => ({ minutes: turn.size * 2, isNotCharged: turn.choice % 5 === 0 })),
  redateWork: workStep((turn) => ({ date: someDay(turn) })),
  moveWork: workStep(({ client, choice }) => ({
    client: client.clientId,
    service: choice % 3 === 0 ? "crm-solutions" : service,
  })),

  async removeWork(turn: Turn) {
    const { step, watch } = await someSession(turn, WORK);
    await removeWork({ actor, entryId: step.sessionId });
    Object.assign(watch, { seconds: 0, isRunning: false });
  },

  cover: ({ client }: Turn) => settle(coverUnbilled, client),
  writeOff: ({ client }: Turn) => settle(writeOffUnbilled, client),

  async add(turn: Turn) {
    await addMinutes({ ...(await someLot(turn)).change, minutes: turn.size });
    turn.model.givenMinutes += turn.size;
  },
  async deduct(turn: Turn) {
    const { change } = await someLot(turn);
    turn.model.givenMinutes -= await deductMinutes({ ...change, minutes: turn.size });
  },
  async edit(turn: Turn) {
    const { lot, change } = await someLot(turn);
    const [totalMinutes, usedMinutes] = [turn.size * 2, turn.choice % 20];
    await editLot({
      ...change,
      version: lotVersion(lot),
      totalMinutes,
      usedMinutes,
      priceCents: 5000,
      reason: null,
    });
    turn.model.givenMinutes += totalMinutes - usedMinutes - (lot.totalMinutes - lot.usedMinutes);
  },
  async discount(turn: Turn) {
    await discountLot({ ...(await someLot(turn)).change, percent: 10 });
  },
  async refund(turn: Turn) {
    const payment = choose(await db.payment.findMany({ orderBy: { id: "asc" } }), turn);
    const amountCents = turn.size > 45 ? null : turn.size * 133;
    await refundPayment({ actor, paymentId: payment.id, amountCents });
  },
  async setExpiry(turn: Turn) {
    const expiresOn = turn.size > 45 ? null : expiryDate(fromNow(0));
    await setLotExpiry({ ...(await someLot(turn)).change, expiresOn });
  },
  /** Into a new client, so that the two histories stay apart and merges form chains. */
  async merge({ client }: Turn) {
    const { clientId } = await makeClient();
    await mergeInto(client.clientId, clientId, "manager");
    client.clientId = clientId;
  },
  async deleteLot(turn: Turn) {
    await deleteLot((await someLot(turn)).change);
  },
  /** No job runs, as when the next step comes before the worker does. */
  async wait(turn: Turn) {
    pass(turn, turn.size * 17);
  },
  async nextDay(turn: Turn) {
    pass(turn, 24 * 60 * 60);
    await completeDueTimers();
    await expireDueLots();
  },
};
