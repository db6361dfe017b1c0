import { now } from "~/platform/clock";
import type { OrderStatus, Prisma, WorkFate } from "~/platform/db/client.server";
import { can } from "../../access/permissions";
import { isAgency, type Principal } from "../../access/principal";
import { fullName } from "../../basics/format";
import { serviceName } from "../../catalog/store.server";
import { PENDING_BANK_PAYMENTS } from "../../orders/open-orders.server";
import { sessionTitle, type ShownStatus, shownStatus } from "../../sessions/status";
import { readTimer, type TimerReading } from "../../sessions/timer";
import { businessDate } from "../../settings/books.server";

/** An open bill is `processing` while a bank payment for it is on its way. */
type BillStatus = Exclude<OrderStatus, "draft"> | "processing";

/** What both the portal and the admin panel show of a session. */
export interface SessionSummary {
  id: string;
  title: string;
  serviceName: string;
  /** Null on a site of one, and while it is nobody's. */
  consultant: string | null;
  /** Whom it is for. Null for a client of one. */
  person: string | null;
  status: ShownStatus;
  isTest: boolean;
  isNoShow: boolean;
  paysAfterwards: boolean;
  /** Work that hours do not cover in full. */
  uncovered: { fate: WorkFate; minutes: number }[];
  minutes: number;
  usedMinutes: number | null;
  /** What the used minutes are worth, or until then the allotted ones. Null for a role without prices. */
  priceCents: number | null;
  note: string | null;
  createdAt: string;
  startsAt: string | null;
  finishedAt: string | null;
  /** The day of the work, if that is not when it was finished here. */
  workedOn: string | null;
  /** While it is running or paused. */
  timer: TimerReading | null;
  /** The order that a pay-afterwards session raised, for a role that sees orders. */
  bill: { id: string; status: BillStatus } | null;
}

const NAME = { firstName: true, lastName: true };

export const SUMMARY_PARTS = {
  timer: true,
  uncovered: {
    select: {
      fate: true,
      minutes: true,
      line: { select: { order: { select: { status: true } } } },
    },
  },
  staff: { select: NAME },
  person: {
    select: { ...NAME, client: { select: { id: true, people: { select: { id: true } } } } },
  },
  order: {
    select: {
      id: true,
      status: true,
      priceCents: true,
      taxes: true,
      attempts: PENDING_BANK_PAYMENTS,
    },
  },
} satisfies Prisma.ConsultingSessionInclude;

export type SessionWithParts = Prisma.ConsultingSessionGetPayload<{
  include: typeof SUMMARY_PARTS;
}>;

/** Somebody who has left for another client was one of several too. */
function isCompanys(
  { client }: NonNullable<SessionWithParts["person"]>,
  { clientId }: SessionWithParts,
): boolean {
  return client.people.length > 1 || client.id !== clientId;
}

function billOf({ order }: SessionWithParts): SessionSummary["bill"] {
  if (!order || order.status === "draft") return null;
  const isProcessing = order.status === "open" && order.attempts.length > 0;
  return { id: order.id, status: isProcessing ? "processing" : order.status };
}

export function summarise(
  actor: Principal,
  session: SessionWithParts,
  isTeam: boolean,
): SessionSummary {
  const seesMoney = can(actor, "orders.read");
  const { id, isTest, isNoShow, minutes, usedMinutes, note, timer, staff, person } = session;
  const { finishedAt, workedOn } = session;
  const paysAfterwards = session.billing === "afterwards";
  return {
    id,
    title: sessionTitle(session),
    serviceName: serviceName(session.service),
    consultant: isTeam && staff ? fullName(staff) : null,
    person: person && isCompanys(person, session) ? fullName(person) : null,
    status: shownStatus(session),
    isTest,
    isNoShow,
    paysAfterwards,
    uncovered: session.uncovered.map(({ line, ...part }) =>
      // A client knows nothing of a draft.
      line?.order.status === "draft" && !isAgency(actor) ? { ...part, fate: "unbilled" } : part,
    ),
    minutes,
    usedMinutes,
    priceCents: seesMoney ? (session.usedCents ?? session.priceCents) : null,
    note,
    createdAt: session.createdAt.toISOString(),
    startsAt: session.startsAt?.toISOString() ?? null,
    finishedAt: finishedAt?.toISOString() ?? null,
    workedOn: finishedAt && workedOn !== businessDate(finishedAt) ? workedOn : null,
    timer: timer && session.status === "confirmed" ? readTimer(timer, minutes, now()) : null,
    bill: paysAfterwards && seesMoney ? billOf(session) : null,
  };
}
