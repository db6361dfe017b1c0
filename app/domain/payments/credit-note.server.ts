import type { Tx } from "~/platform/db/client.server";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { sum } from "../basics/numbers";
import { creditField } from "../orders/account";
import { type Books, creditsInForce } from "../orders/books";
import { isInvoiced } from "../orders/labels";
import { type Shares, sharesLeft, sharesOfLines, totalOf } from "../orders/shares";
import { creditOrder, writeOffRest } from "../receivables/credit.server";
import type { Agreement } from "../receivables/lots.server";
import { assertPeriodOpen, businessDate } from "../settings/books.server";
import { assertOpen } from "./attempts.server";
import { assertStillOwes, changeOrder, type OrderChange } from "./close-order.server";

export interface CreditRequest extends OrderChange {
  /** Printed on the credit note. */
  note?: string | null;
  /** What the form showed as outstanding. */
  seenCents?: number | null;
  mayCancel?: Agreement;
}

/** Why an order can have no credit note, or null if it can. */
export function obstacleToCredit(order: Books): string | null {
  if (order.status === "draft") return "This invoice is a draft, so change it instead.";
  if (order.status !== "paid" && !isInvoiced(order)) return "This order has no invoice to credit.";
  const isSpent = totalOf(sharesLeft(order)) === 0 && creditsInForce(order).length > 0;
  return isSpent ? "All of this order has already been credited." : null;
}

/** Amounts are typed without a sign, also for a discount that is taken back. */
function chosenShares(order: Books, amounts: (number | null)[]): Shares {
  const left = sharesLeft(order);
  const lineCents = left.lineCents.map((most, index) => {
    const cents = amounts[index] ?? 0;
    if (cents >= 0 && cents <= Math.abs(most)) return most < 0 ? 0 - cents : cents;
    throw new DomainError(
      `You cannot credit more than was billed. ${formatMoney(Math.abs(most))} is left of line ${index + 1}.`,
      { field: creditField(index) },
    );
  });
  if (lineCents.every((cents, index) => cents === left.lineCents[index])) return left;

  const shares = sharesOfLines(order, lineCents);
  if (sum(lineCents) <= 0 || totalOf(shares) <= 0) {
    throw new DomainError(
      lineCents.some((cents) => cents < 0)
        ? "Credit more than the discount that you take back."
        : "Enter an amount to credit for at least one line.",
    );
  }
  if (totalOf(shares) >= totalOf(left) || sum(lineCents) > sum(left.lineCents)) {
    throw new DomainError(
      `You cannot credit more than was billed. ${formatMoney(totalOf(left))} is left after the discount, so take back some of that too.`,
    );
  }
  return shares;
}

async function checkCredit(reader: Tx, order: Books, { seenCents }: CreditRequest): Promise<void> {
  const obstacle = obstacleToCredit(order);
  if (obstacle) throw new DomainError(obstacle);
  assertStillOwes(order, seenCents);
  await assertPeriodOpen(reader, businessDate());
}

/**
 * Credits a net amount for each line, or without `amounts` all that is left. What has already
 * been paid for it is then due back. Returns the credit note's number.
 */
export async function issueCreditNote(
  request: CreditRequest & { amounts?: (number | null)[] },
): Promise<string> {
  const { actor, note, mayCancel, amounts } = request;
  authorize(actor, "payments.manage");
  const sharesFor = (order: Books): Shares =>
    amounts ? chosenShares(order, amounts) : sharesLeft(order);
  return changeOrder(request, {
    async check(reader, order) {
      await checkCredit(reader, order, request);
      sharesFor(order);
    },
    change: (tx, order) =>
      creditOrder(tx, order, {
        actor,
        note,
        mayCancel,
        kind: "correction",
        shares: sharesFor(order),
      }),
  });
}

/** Gives up on what is outstanding, with a credit note. Returns its number. */
export async function writeOff(request: CreditRequest): Promise<string> {
  const { actor, note, mayCancel } = request;
  authorize(actor, "payments.manage");
  return changeOrder(request, {
    async check(reader, order) {
      assertOpen(order);
      await checkCredit(reader, order, request);
    },
    change: (tx, order) => writeOffRest(tx, order, { actor, note, mayCancel }),
  });
}
