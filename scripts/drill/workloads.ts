/** What people do while the server is being killed, and how to tell that it was kept. */
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SYSTEM } from "~/domain/access/principal";
import { sum } from "~/domain/basics/numbers";
import { createPrepaidSession } from "~/domain/sessions/create.server";
import { startTimer } from "~/domain/sessions/timer-steps.server";
import { businessDate } from "~/domain/settings/books.server";
import { DAY_MS, fromNow, MINUTE_MS, now, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { attachmentsFolder } from "~/platform/paths.server";
import {
  assertAccepted,
  checkoutIn,
  filledForm,
  purchaseForm,
  replyForm,
  type Send,
  SERVICE,
  type Stage,
} from "./stage";

const SESSION_MINUTES = 15;
/** With the pause, enough to outlast any one life of the server. */
const RUNNING_TIMERS = 50;
const PAUSE_BETWEEN_STOPS_MS = 40;
/** Keeps any one life of the server under the rate limit on tickets. */
const PAUSE_BETWEEN_REPLIES_MS = 30;
const PAUSE_BETWEEN_ENTRIES_MS = 40;

/** Sends a form until the server answers it. */
export type Deliver = (send: Send) => Promise<Response>;

export interface Workload {
  noun: string;
  /** Runs between rounds, while the drill has the database open. */
  prepare?(): Promise<void>;
  /** Does the thing once, and returns the key of what the server acknowledged. */
  perform(deliver: Deliver): Promise<string>;
  /** The key of each such thing in the database, repeats included. */
  stored(): Promise<string[]>;
}

function purchases(stage: Stage): Workload {
  return {
    noun: "purchase",
    async perform(deliver) {
      const checkoutSessionId = checkoutIn(await deliver(purchaseForm(stage)));
      await stage.site.stripe.pay(checkoutSessionId);
      return String(stage.site.stripe.sessions.get(checkoutSessionId)?.metadata.orderId);
    },
    async stored() {
      const orders = await db.order.findMany({ where: { origin: "shop" }, select: { id: true } });
      return orders.map(({ id }) => id);
    },
  };
}

function bookings({ client }: Stage): Workload {
  const address = `/consultant/book?service=${SERVICE}&minutes=${SESSION_MINUTES}`;
  let slotMs = (Math.floor(now().getTime() / DAY_MS) + 3) * DAY_MS;
  return {
    noun: "booking",
    async perform(deliver) {
      slotMs += SESSION_MINUTES * MINUTE_MS;
      const startsAt = new Date(slotMs).toISOString();
      assertAccepted(await deliver(filledForm(client, address, { startsAt })));
      return startsAt;
    },
    async stored() {
      const booked = await db.consultingSession.findMany({ where: { status: "scheduled" } });
      return booked.map(({ startsAt }) => String(startsAt?.toISOString()));
    },
  };
}

/** Started ten minutes ago, so that stopping it spends minutes. */
async function runningSession(clientId: string): Promise<string> {
  const terms = {
    actor: SYSTEM,
    clientId,
    personId: null,
    service: SERVICE,
    isTest: false,
    minutes: 120,
  };
  setClock(fromNow(-10 * MINUTE_MS));
  const { id: sessionId } = await transact((tx) => createPrepaidSession(tx, terms));
  await startTimer({ actor: SYSTEM, sessionId });
  setClock(null);
  return sessionId;
}

function timerStops({ admin, clientId }: Stage): Workload {
  const running: string[] = [];
  return {
    noun: "timer stop",
    async prepare() {
      while (running.length < RUNNING_TIMERS) running.push(await runningSession(clientId));
    },
    async perform(deliver) {
      const sessionId = running.shift();
      assert.ok(sessionId, "The drill ran out of timers to stop");
      const stop = filledForm(admin, "/admin/sessions", { intent: "stop", sessionId });
      assertAccepted(await deliver(stop));
      await sleep(PAUSE_BETWEEN_STOPS_MS);
      return sessionId;
    },
    async stored() {
      const uses = await db.ledgerEntry.findMany({ where: { kind: "use", clientId } });
      return uses.map(({ sessionId }) => String(sessionId));
    },
  };
}

function ticketReplies(stage: Stage): Workload {
  return {
    noun: "ticket message",
    async perform(deliver) {
      const message = randomUUID();
      assertAccepted(await deliver(replyForm(stage, message)));
      await sleep(PAUSE_BETWEEN_REPLIES_MS);
      return message;
    },
    async stored() {
      const replies = await db.ticketMessage.findMany({ include: { attachments: true } });
      return replies.map(({ message, attachments }) => {
        const files = attachments.map(({ id }) => path.join(attachmentsFolder(), id));
        const contents = files.map((file) => fs.readFileSync(file, "utf8"));
        assert.deepEqual(contents, [message], "A reply lost its attachment");
        return message;
      });
    },
  };
}

function invoices({ admin, billedClientId: client }: Stage): Workload {
  return {
    noun: "invoice",
    async perform(deliver) {
      const description = randomUUID();
      const line = {
        "lines[0].description": description,
        "lines[0].quantity": "1",
        "lines[0].unitPrice": "100",
      };
      assertAccepted(
        await deliver(
          filledForm(admin, "/admin/invoices/new", { client, intent: "issue", ...line }),
        ),
      );
      await sleep(PAUSE_BETWEEN_ENTRIES_MS);
      return description;
    },
    async stored() {
      const orders = await db.order.findMany({
        where: { clientId: client },
        include: { lines: true, documents: { select: { kind: true } } },
      });
      return orders.flatMap(({ lines, documents }) => {
        assert.deepEqual(documents, [{ kind: "invoice" }], "An order was not issued exactly once");
        return lines.map(({ description }) => description);
      });
    },
  };
}

function workEntries({ admin, billedClientId: client }: Stage): Workload {
  return {
    noun: "timesheet row",
    async perform(deliver) {
      const note = randomUUID();
      const work = { client, service: SERVICE, date: businessDate(), duration: "0:01", note };
      assertAccepted(await deliver(filledForm(admin, "/admin/time/new", work)));
      await sleep(PAUSE_BETWEEN_ENTRIES_MS);
      return note;
    },
    async stored() {
      const where = { clientId: client };
      const work = await db.consultingSession.findMany({ where, include: { entries: true } });
      return work.map(({ note, entries }) => {
        const used = sum(entries.map(({ usedDelta }) => usedDelta));
        assert.equal(used, 1, "Work did not draw its minute exactly once");
        return String(note);
      });
    },
  };
}

export function workloadsOn(stage: Stage): Workload[] {
  return [purchases, bookings, timerStops, ticketReplies, invoices, workEntries].map((workload) =>
    workload(stage),
  );
}
