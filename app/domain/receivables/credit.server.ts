import { db, type Order, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { formatMoney } from "../basics/format";
import { documentNumber } from "../documents/document";
import { type Books, keptCents } from "../orders/books";
import { NOT_A_QUOTE, readBooks } from "../orders/books.server";
import { markCancelled } from "../orders/cancel.server";
import { type NewCredit, recordCredit } from "../orders/credits.server";
import { discardDraft } from "../orders/drafts.server";
import { minutesOpened } from "../orders/refund-rules";
import { partLeft, type Shares, withCredit } from "../orders/shares";
import { type Agreement, assertCancelsOnly, takeBackMinutes } from "./lots.server";
import { mailCreditNote } from "./mails.server";
import { settle } from "./settle.server";

export interface CreditTerms extends NewCredit {
  /** If given, the credit is refused rather than cancel any other session. */
  mayCancel?: Agreement;
}

/** Credits an issued order with no money going back, and returns the credit note's number. */
export async function creditOrder(tx: Tx, before: Books, credit: CreditTerms): Promise<string> {
  const { actor, kind, mayCancel } = credit;
  const note = await recordCredit(tx, before, credit);
  const order = await settle(tx, actor, before.id);
  if (mayCancel)
    await assertCancelsOnly(tx, order, `Crediting ${formatMoney(note.totalCents)}`, mayCancel);
  const removal = kind === "discount" ? null : await takeBackMinutes(tx, actor, order);
  const opened = minutesOpened(before, order);
  // Giving up on a debt is the agency's own affair, unless it changes the client's time.
  if (kind !== "write_off" || removal?.removed || opened > 0)
    await mailCreditNote(tx, order, note, { removal, opened });
  return documentNumber(note);
}

function outstandingShares(order: Books): Shares {
  return partLeft(order, order.outstandingCents);
}

/** The hours that a part payment has paid for, which writing off the rest would open. */
export async function minutesOpenedByWriteOff(actor: Principal, orderId: string): Promise<number> {
  authorize(actor, "payments.manage");
  const order = await readBooks(db, orderId);
  if (order.status !== "open" || keptCents(order) === 0) return 0;
  const after = withCredit(order, "write_off", outstandingShares(order));
  return minutesOpened(order, { ...after, status: "paid" });
}

/** Gives up on what is outstanding. Returns the credit note's number. */
export function writeOffRest(
  tx: Tx,
  order: Books,
  terms: Omit<CreditTerms, "kind" | "shares">,
): Promise<string> {
  return creditOrder(tx, order, { ...terms, kind: "write_off", shares: outstandingShares(order) });
}

/** Ends an open order, and takes back its hours. If part of it is paid, the rest is written off. */
export async function withdrawOrder(
  tx: Tx,
  actor: Principal,
  { id }: Order,
  mayCancel?: Agreement,
): Promise<void> {
  const order = await readBooks(tx, id);
  if (keptCents(order) > 0) {
    await writeOffRest(tx, order, { actor, mayCancel });
    return;
  }
  await markCancelled(tx, actor, order);
  const cancelled = await readBooks(tx, id);
  if (mayCancel) await assertCancelsOnly(tx, cancelled, "This also", mayCancel);
  await takeBackMinutes(tx, actor, cancelled);
}

/** For a client that is closed, or a test that has ended: ends its open orders and deletes its drafts. */
export async function withdrawOrders(
  tx: Tx,
  actor: Principal,
  of: { clientId: string; isTest?: boolean },
): Promise<void> {
  for (const order of await tx.order.findMany({
    where: { ...of, ...NOT_A_QUOTE, status: { in: ["draft", "open"] } },
  })) {
    await (order.status === "draft"
      ? discardDraft(tx, actor, order.id)
      : withdrawOrder(tx, actor, order));
  }
}
