/** Why a renewal that is due waits for staff. */
import type { Prisma, Retainer, Tx } from "~/platform/db/client.server";
import { readClientLabel } from "../accounts/clients.server";
import { clearFlag, raiseFlag } from "../audit/flags.server";
import { addDays } from "../basics/days";
import { formatDate } from "../basics/format";
import { documentNumber, NUMBER_COLUMNS } from "../documents/document";
import { mailAgency } from "../mail/outbox.server";
import { OWED } from "../orders/open-orders.server";
import { renewalAfter } from "../periods/calendar";
import { businessDate } from "../settings/books.server";
import { goesOn, retainerPath } from "./standing";

const HOLD_AFTER_DAYS = 14;

/** More than this many are likelier a wrong clock than downtime. */
export const MAX_MISSED = 13;

/** The days on which it should have renewed by now, up to one more than can be made at once. */
export function renewalsDue({ renewsOn, renewalDay }: Retainer): string[] {
  const today = businessDate();
  const due: string[] = [];
  for (
    let day = renewsOn;
    day <= today && due.length <= MAX_MISSED;
    day = renewalAfter(day, renewalDay)
  ) {
    due.push(day);
  }
  return due;
}

/** Those of its invoices that are so late that it does not renew by itself. */
function longOverdue(retainerId: string): Prisma.OrderWhereInput {
  return { retainerId, ...OWED, dueOn: { lte: addDays(businessDate(), -HOLD_AFTER_DAYS) } };
}

/** Null if nothing holds it up. */
export async function holdOn(reader: Tx, retainer: Retainer): Promise<string | null> {
  if (!goesOn(retainer)) return null;
  if (renewalsDue(retainer).length > MAX_MISSED) {
    return "More than a year of its periods are due, so check the server's clock.";
  }
  const late = await reader.billingDocument.findFirst({
    where: { kind: "invoice", order: longOverdue(retainer.id) },
    select: NUMBER_COLUMNS,
    orderBy: { issuedAt: "asc" },
  });
  return late && `Invoice ${documentNumber(late)} is ${HOLD_AFTER_DAYS} or more days overdue.`;
}

function holdFlag({ id, renewsOn }: Retainer): string {
  return `retainer-waits:${id}:${renewsOn}`;
}

/** Tells staff once for each renewal. */
export async function reportHold(tx: Tx, retainer: Retainer, cause: string): Promise<void> {
  const key = holdFlag(retainer);
  if (await tx.flag.count({ where: { key } })) return;
  const path = retainerPath(retainer.id);
  const heading = `The retainer ${retainer.name} has not renewed`;
  const advice = "Its new hours are not open. Renew, pause or end it.";
  await raiseFlag(tx, { key, topic: "payment", path, message: `${heading}. ${cause} ${advice}` });
  await mailAgency(tx, {
    subject: heading,
    heading,
    paragraphs: [`${cause} ${advice}`],
    facts: [
      ["Client", (await readClientLabel(tx, retainer.clientId)).name],
      ["Due to renew", formatDate(retainer.renewsOn)],
    ],
    button: { label: "Open the retainer", path },
  });
}

export function failureFlag(retainerId: string): string {
  return `retainer-refused:${retainerId}`;
}

/** For a renewal that is made, or no longer wanted. */
export async function clearHold(tx: Tx, retainer: Retainer): Promise<void> {
  await clearFlag(tx, holdFlag(retainer));
  await clearFlag(tx, failureFlag(retainer.id));
}
