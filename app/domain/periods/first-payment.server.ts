/** A retainer from the shop stands or falls with the payment of its first month. */
import { now } from "~/platform/clock";
import type { Lot, Retainer, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { readClientLabel } from "../accounts/clients.server";
import { recordAudit } from "../audit/record.server";
import { addDays } from "../basics/days";
import { formatDate, formatHours, formatMoney } from "../basics/format";
import { ANY_SERVICE } from "../catalog/services";
import { serviceName } from "../catalog/store.server";
import { lastInstantOf } from "../ledger/expiry.server";
import { mailAgency, mailPayers } from "../mail/outbox.server";
import type { Books } from "../orders/books";
import { adminOrderPath, CLIENT_RETAINERS_PATH } from "../orders/paths";
import { minutesForfeited } from "../orders/refund-rules";
import { businessDate } from "../settings/books.server";
import { clientTax } from "../tax/rates.server";
import { dayOfMonth, hoursLastUntil, periodFrom, renewalAfter } from "./calendar";
import { type Opening, openPeriod, periodDescription } from "./open.server";
import { describeRollover, retainerTerms } from "./terms";

/** It begins on the day that it is paid, however long that took. */
async function startToday(tx: Tx, id: string, orderId: string): Promise<Retainer> {
  const startsOn = businessDate();
  const renewalDay = dayOfMonth(startsOn);
  await tx.order.update({ where: { id: orderId }, data: { periodStartsOn: startsOn } });
  return tx.retainer.update({
    where: { id },
    data: { isPending: false, startsOn, renewalDay, renewsOn: renewalAfter(startsOn, renewalDay) },
  });
}

async function mailStart(tx: Tx, retainer: Retainer, orderId: string): Promise<void> {
  const { clientId, name, feeCents, minutes, overageRateCents, renewsOn } = retainer;
  const tax = (await clientTax(tx, clientId)).rate ? ", before tax" : "";
  const facts: [string, string][] = [
    ["Hours each month", formatHours(minutes)],
    ["Service", serviceName(retainer.service ?? ANY_SERVICE)],
    ["Fee each month", formatMoney(feeCents) + tax],
    ["Overage", `${formatMoney(overageRateCents)} an hour${tax}`],
    ["Next renewal", formatDate(renewsOn)],
  ];
  const begun = `Your plan ${name} has begun`;
  await mailPayers(tx, clientId, {
    subject: begun,
    heading: begun,
    paragraphs: [
      "It renews each month. A manager can cancel it in the portal at any time, and it then ends with the month that is running.",
      describeRollover(retainer),
    ],
    facts,
    button: { label: "View your retainer", path: CLIENT_RETAINERS_PATH },
  });
  const bought = `A client has bought the plan ${name}`;
  await mailAgency(tx, {
    subject: bought,
    heading: bought,
    paragraphs: ["Its first month is paid, and it is listed under Retainers."],
    facts: [["Client", (await readClientLabel(tx, clientId)).name], ...facts],
    button: { label: "Open the order", path: adminOrderPath(orderId) },
  });
}

/** Opens the first period, and returns its lot. */
export async function beginPaidRetainer(
  tx: Tx,
  { retainerId, ...opening }: Omit<Opening, "retainer" | "startsOn"> & { retainerId: string },
): Promise<Lot> {
  const { actor, line } = opening;
  const retainer = await startToday(tx, retainerId, line.orderId);
  await recordAudit(tx, {
    actor,
    action: "retainer.started",
    summary: `Started the retainer ${retainer.name}, which was bought in the shop`,
    clientId: retainer.clientId,
    subjectId: retainerId,
    after: retainerTerms(retainer),
  });
  await mailStart(tx, retainer, line.orderId);
  return openPeriod(tx, { ...opening, retainer, startsOn: retainer.startsOn });
}

/** With no last bill: work beyond its hours stays unbilled, for staff to settle. */
export async function endAtOnce(
  tx: Tx,
  actor: Principal,
  id: string,
  reason: string,
): Promise<void> {
  const ended = await tx.retainer.updateManyAndReturn({
    where: { id, endedAt: null },
    data: { endsOn: businessDate(), endedAt: now() },
  });
  for (const { name, clientId } of ended) {
    const summary = `Ended the retainer ${name}, because ${reason}`;
    await recordAudit(tx, { actor, action: "retainer.ended", summary, clientId, subjectId: id });
  }
}

async function endRefunded(
  tx: Tx,
  actor: Principal,
  { id, clientId, name }: Retainer,
): Promise<void> {
  await endAtOnce(tx, actor, id, "its first month was given back in full");
  const heading = `Your plan ${name} has ended`;
  await mailPayers(tx, clientId, {
    subject: heading,
    heading,
    paragraphs: ["Its first month was given back in full, so it does not renew."],
  });
}

/** The period that a mistaken payment opened moves to the day of the real one. */
async function beginAgain(tx: Tx, retainerId: string, orderId: string): Promise<void> {
  const retainer = await startToday(tx, retainerId, orderId);
  const { startsOn, renewalDay, renewsOn, endsOn, pausedFromOn } = retainer;
  // An end or a pause that was set goes with it.
  await tx.retainer.update({
    where: { id: retainerId },
    data: { endsOn: endsOn && addDays(renewsOn, -1), pausedFromOn: pausedFromOn && renewsOn },
  });
  const lot = {
    label: periodDescription(retainer, startsOn),
    validFromOn: startsOn,
    expiresAt: lastInstantOf(hoursLastUntil(startsOn, retainer)),
    expiryWarnedAt: null,
  };
  await tx.retainerPeriod.update({
    where: { orderId },
    data: { ...periodFrom(startsOn, renewalDay), lot: { update: lot } },
  });
}

/**
 * Until it has renewed, a retainer whose first payment is undone waits for the real one, and one
 * whose first month is refunded, credited or charged back in full ends.
 */
export async function followFirstPayment(tx: Tx, actor: Principal, order: Books): Promise<void> {
  const [line] = order.lines;
  if (order.origin !== "shop" || !order.retainerId || !line) return;
  const retainer = await tx.retainer.findUnique({
    where: {
      id: order.retainerId,
      endedAt: null,
      periods: { some: {}, every: { orderId: order.id } },
    },
  });
  if (!retainer) return;

  const { id } = retainer;
  if (order.status !== "paid")
    await tx.retainer.update({ where: { id }, data: { isPending: true } });
  else if (retainer.isPending) await beginAgain(tx, id, order.id);
  else if (minutesForfeited(order, line) === line.minutes) await endRefunded(tx, actor, retainer);
}
