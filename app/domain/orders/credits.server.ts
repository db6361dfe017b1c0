import type { BillingDocument, Credit, CreditKind, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { raiseFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { sum } from "../basics/numbers";
import { contentOf, type DocumentContent, documentNumber } from "../documents/document";
import { issueDocument } from "../documents/issue.server";
import { repriceLot } from "../ledger/movements.server";
import { bookingTime } from "../settings/books.server";
import { type Books, taxesOf } from "./books";
import { followingContent, referenceTo } from "./contents.server";
import { freeWork } from "./draft-lines.server";
import { CREDIT_NAMES } from "./labels";
import { adminOrderPath } from "./paths";
import { netAtRate, type Shares, sharesLeft, sharesOf, totalOf, worthOfLines } from "./shares";

export interface NewCredit {
  actor: Principal;
  /** The id of the refund that makes it. */
  id?: string;
  /** In place of `id`, for a refund that is credited later than it was made. */
  refundId?: string;
  kind: CreditKind;
  shares: Shares;
  /** Printed on the credit note. */
  note?: string | null;
}

type FreedWork = Record<string, string[]>;

async function noteContent(
  tx: Tx,
  order: Books,
  { kind, shares, note }: NewCredit,
): Promise<DocumentContent> {
  const content = await followingContent(tx, order);
  const lines = content.lines.flatMap((line, index) => {
    const amountCents = shares.lineCents[index] ?? 0;
    if (amountCents === 0) return [];
    const { title, detail, tax } = line;
    return amountCents === line.amountCents
      ? line
      : { title, detail, tax, minutes: 0, amountCents };
  });
  const taxes = taxesOf(order);
  const parts = (taxes?.parts ?? [])
    .map((part, index) => ({
      ...part,
      netCents: netAtRate(order.lines, shares.lineCents, part.rateId),
      taxCents: shares.taxPartCents[index] ?? 0,
    }))
    .filter(({ netCents, taxCents }) => netCents !== 0 || taxCents !== 0);
  return {
    ...content,
    kind: "credit_note",
    lines,
    taxes: taxes && { ...taxes, parts },
    totalCents: totalOf(shares),
    note: note ?? null,
    details: { ...content.details, cause: CREDIT_NAMES[kind] },
  };
}

/** Frees the work of each line that this credit finishes. */
async function freeCreditedWork(
  tx: Tx,
  order: Books,
  { kind, shares }: NewCredit,
): Promise<FreedWork | undefined> {
  const left = sharesLeft(order);
  const takesAll = totalOf(shares) === totalOf(left);
  const lineIds = order.lines
    .filter(
      (_line, index) =>
        shares.lineCents[index] === left.lineCents[index] &&
        (takesAll || shares.lineCents[index] !== 0),
    )
    .map(({ id }) => id);
  const work = await tx.uncoveredWork.findMany({ where: { lineId: { in: lineIds } } });
  if (work.length === 0) return undefined;
  await freeWork(tx, lineIds, kind === "write_off" ? "not_charged" : "unbilled");
  const heldBy = (lineId: string): string[] =>
    work.filter((row) => row.lineId === lineId).map(({ id }) => id);
  return Object.fromEntries(lineIds.map((lineId) => [lineId, heldBy(lineId)]));
}

async function holdWorkAgain(tx: Tx, credit: Credit): Promise<void> {
  for (const [lineId, ids] of Object.entries((credit.freedWork ?? {}) as FreedWork)) {
    const where = { id: { in: ids }, lineId: null };
    const { count } = await tx.uncoveredWork.updateMany({
      where,
      data: { fate: "invoiced", lineId },
    });
    if (count === ids.length) continue;
    await raiseFlag(tx, {
      key: `work-charged-twice:${credit.id}`,
      topic: "payment",
      message:
        "A refund has been reversed, but the work that it freed has since been invoiced, covered or changed. Check that it is not charged twice.",
      path: adminOrderPath(credit.orderId),
    });
  }
}

/** `lineCents` is added to what is left of each line. */
async function changeWorth(tx: Tx, order: Books, lineCents: number[]): Promise<void> {
  const left = sharesLeft(order).lineCents;
  const before = worthOfLines(order.lines, left);
  const after = worthOfLines(
    order.lines,
    left.map((cents, index) => cents + (lineCents[index] ?? 0)),
  );
  for (const lot of await tx.lot.findMany({ where: { orderId: order.id } })) {
    const index = order.lines.findIndex(({ id }) => id === lot.lineId);
    const cents = (after[index] ?? 0) - (before[index] ?? 0);
    await repriceLot(tx, lot, Math.max(0, lot.priceCents + cents), "refunded");
  }
}

/** Takes shares off an issued order, with a credit note. Its balance and minutes are the caller's. */
export async function recordCredit(
  tx: Tx,
  order: Books,
  credit: NewCredit,
): Promise<BillingDocument> {
  const { actor, id, refundId, kind, shares } = credit;
  const note = await issueDocument(tx, order, await noteContent(tx, order, credit));
  await tx.credit.create({
    data: {
      id,
      refundId,
      orderId: order.id,
      kind,
      ...shares,
      taxCents: sum(shares.taxPartCents),
      totalCents: note.totalCents,
      freedWork: await freeCreditedWork(tx, order, credit),
      documentId: note.id,
      createdAt: bookingTime(),
    },
  });
  await changeWorth(
    tx,
    order,
    shares.lineCents.map((cents) => -cents),
  );
  await recordAudit(tx, {
    actor,
    action: "order.credited",
    summary: `Credited ${formatMoney(note.totalCents)}, credit note ${documentNumber(note)} (${CREDIT_NAMES[kind].toLowerCase()})`,
    clientId: order.clientId,
    subjectId: order.id,
  });
  return note;
}

/** For a refund that failed. Its credit note is in the client's hands, so another document takes it back. */
export async function reverseCredit(
  tx: Tx,
  actor: Principal,
  order: Books,
  credit: Credit,
): Promise<BillingDocument | null> {
  await tx.credit.update({ where: { id: credit.id }, data: { reversedAt: bookingTime() } });
  await changeWorth(tx, order, sharesOf(credit).lineCents);
  await holdWorkAgain(tx, credit);
  const note = await tx.billingDocument.findUnique({ where: { id: credit.documentId ?? "" } });
  if (!note) return null;

  const { lines, taxes, totalCents } = contentOf(note);
  const cause = credit.kind === "lost_dispute" ? "Chargeback reversed" : "Refund failed";
  const reversal = await issueDocument(tx, order, {
    ...(await followingContent(tx, order)),
    ...{ kind: "credit_reversal", lines, taxes, totalCents },
    details: { refersTo: referenceTo(note), cause },
  });
  await recordAudit(tx, {
    actor,
    action: "order.credit_reversed",
    summary: `Reversed credit note ${documentNumber(note)} with ${documentNumber(reversal)}`,
    clientId: order.clientId,
    subjectId: order.id,
  });
  return reversal;
}
