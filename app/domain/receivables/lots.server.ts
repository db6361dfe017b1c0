/** Keeps the lots of an order's lines of hours in step with its books. */
import type { Lot, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { DomainError } from "../basics/errors";
import { sum } from "../basics/numbers";
import { createLot } from "../ledger/entries.server";
import { expiryAfter } from "../ledger/expiry.server";
import { repriceLot } from "../ledger/movements.server";
import type { Books } from "../orders/books";
import { itemOf } from "../orders/item.server";
import { causesOf, claimOn, flagShortfall, whileClaiming } from "../orders/refund-claims.server";
import { describeBooking, grantsHours, minutesForfeited } from "../orders/refund-rules";
import { sharesLeft, worthOfLines } from "../orders/shares";
import { beginPaidRetainer } from "../periods/first-payment.server";
import { CAN_ATTEND } from "../scheduling/attendees.server";
import { createPrepaidSession } from "../sessions/create.server";
import {
  type BookedTime,
  bookedTimeOf,
  bookingsToCancel,
  type Removal,
  removeMinutes,
  restoreMinutes,
} from "./minutes.server";

function lotsOf(reader: Tx, orderId: string): Promise<Lot[]> {
  return reader.lot.findMany({ where: { orderId }, orderBy: { id: "asc" } });
}

/** An order's lots are frozen for as long as any dispute of its payments is open. */
export async function freezeOrThaw(tx: Tx, orderId: string): Promise<void> {
  const open = await tx.dispute.findFirst({
    where: { payment: { orderId, settlesOrder: true }, status: "open" },
  });
  await tx.lot.updateMany({ where: { orderId }, data: { frozenAt: open?.openedAt ?? null } });
}

/** A session is for its buyer. One who cannot attend, as a billing person, buys it for the client. */
async function attendeeOf(tx: Tx, { personId }: Books): Promise<string | null> {
  const canAttend = personId && (await tx.user.count({ where: { id: personId, ...CAN_ATTEND } }));
  return canAttend ? personId : null;
}

/** Opens the lots that the client is due and lacks. What was credited beforehand leaves at once. */
export async function openLots(tx: Tx, actor: Principal, order: Books): Promise<void> {
  if (!grantsHours(order)) return;
  const { id: orderId, clientId, isTest, retainerId } = order;
  const opened = await lotsOf(tx, orderId);
  const worth = worthOfLines(order.lines, sharesLeft(order).lineCents);
  for (const line of order.lines) {
    const { id: lineId, service, minutes } = line;
    const forfeited = minutesForfeited(order, line);
    const isOpen = opened.some((lot) => lot.lineId === lineId);
    if (line.kind !== "hours" || !service || isOpen || forfeited === minutes) continue;

    const { kind, productName: label } = itemOf({ ...order, lines: [line] });
    const purchased = { actor, clientId, service, isTest, minutes };
    const priceCents = worth[line.position] ?? 0;
    const lot =
      line.isRetainerFee && retainerId
        ? await beginPaidRetainer(tx, { actor, retainerId, line, priceCents })
        : await createLot(tx, {
            ...purchased,
            source: "purchase",
            orderId,
            lineId,
            label,
            priceCents,
            reason: `Purchased ${label}`,
            expiresAt: line.validMonths ? expiryAfter(line.validMonths) : null,
          });
    if (forfeited > 0) {
      await removeMinutes(tx, {
        ...(await claimOn(tx, order, lot)),
        actor,
        reason: "Credited before it was paid",
      });
    } else if (kind === "minutes") {
      const purchase = { orderId, lotId: lot.id, packageName: label };
      const personId = await attendeeOf(tx, order);
      await createPrepaidSession(tx, { ...purchased, personId, purchase });
    }
  }
  if (order.payments.length > 1) await freezeOrThaw(tx, orderId);
}

/** A period's hours open while its invoice is a draft, whose fee staff may then change. */
export async function repriceOpenLots(tx: Tx, order: Books): Promise<void> {
  const worth = worthOfLines(
    order.lines,
    order.lines.map(({ netCents }) => netCents),
  );
  for (const { id: lineId, position } of order.lines.filter((line) => line.isRetainerFee)) {
    const lot = await tx.lot.findUnique({ where: { lineId } });
    if (lot) await repriceLot(tx, lot, worth[position] ?? 0, "sold");
  }
}

/** Removes the minutes that the books say are no longer the client's. Null for an order with no lot. */
export async function takeBackMinutes(
  tx: Tx,
  actor: Principal,
  order: Books,
): Promise<Removal | null> {
  const cause = causesOf(order).at(-1);
  const lots = await lotsOf(tx, order.id);
  if (!cause || lots.length === 0) return null;
  const total = { removed: 0, shortfall: 0, cancelledSessions: 0 };
  for (const { id } of lots) {
    // Read afresh, since a session cancelled for one lot may have held minutes of the next.
    const lot = await tx.lot.findUniqueOrThrow({ where: { id } });
    const claim = { ...(await claimOn(tx, order, lot)), actor, reason: cause.reason };
    const { removed, shortfall, cancelledSessions } = await whileClaiming(lots, () =>
      removeMinutes(tx, claim),
    );
    if (shortfall > 0) await flagShortfall(tx, order, { lot, cause, minutes: shortfall });
    total.removed += removed;
    total.shortfall += shortfall;
    total.cancelledSessions += cancelledSessions;
  }
  return total;
}

/** Returns the minutes that were removed and are the client's again, and says how many. */
export async function giveBackMinutes(
  tx: Tx,
  actor: Principal,
  order: Books,
  reason: string,
): Promise<number> {
  let total = 0;
  for (const lot of await lotsOf(tx, order.id)) {
    const minutes = -(await claimOn(tx, order, lot)).minutes;
    if (minutes <= 0) continue;
    await restoreMinutes(tx, { actor, lot, minutes, reason });
    total += minutes;
  }
  return total;
}

/** What is left of an order's hours. Null if it has opened none. */
export async function timeBought(reader: Tx, orderId: string): Promise<BookedTime | null> {
  const times = [];
  for (const lot of await lotsOf(reader, orderId)) times.push(await bookedTimeOf(reader, lot));
  if (times.length === 0) return null;
  const bookings = new Map(
    times.flatMap((time) => time.bookings).map((booking) => [booking.id, booking]),
  );
  return {
    unspentMinutes: sum(times.map((time) => time.unspentMinutes)),
    bookings: [...bookings.values()],
  };
}

/** The sessions that an admin has agreed to cancel, and the zone in which to name any other. */
export interface Agreement {
  sessionIds: string[];
  timeZone: string;
}

/** Refuses a change, such as "A refund of $75.00", whose books would cancel any other session. */
export async function assertCancelsOnly(
  tx: Tx,
  order: Books,
  change: string,
  { sessionIds, timeZone }: Agreement,
): Promise<void> {
  const bookings = [];
  for (const lot of await lotsOf(tx, order.id)) {
    bookings.push(...(await bookingsToCancel(tx, lot, (await claimOn(tx, order, lot)).minutes)));
  }
  if (bookings.every(({ id }) => sessionIds.includes(id))) return;
  const names = new Set(bookings.map((booking) => describeBooking(booking, timeZone)));
  throw new DomainError(
    `${change} cancels ${[...names].join(" and ")}. Tick the box to go ahead.`,
    { field: "mayCancel" },
  );
}
