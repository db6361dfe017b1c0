import { isDeepStrictEqual } from "node:util";
import { now } from "~/platform/clock";
import {
  db,
  type Order,
  type OrderLine,
  Prisma,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { findOpenClient } from "../accounts/clients.server";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { formatDate, formatMoney } from "../basics/format";
import { siteCurrency } from "../basics/formats";
import { prorate } from "../basics/numbers";
import { DRAWN_ON } from "../ledger/balance.server";
import { forfeitFreeMinutes } from "../ledger/entries.server";
import { repriceLot } from "../ledger/movements.server";
import { businessDate } from "../settings/books.server";
import { taxesOf } from "./books";
import { IN_ORDER, NOT_A_QUOTE } from "./books.server";
import { freeWork, replaceLines } from "./draft-lines.server";
import type { LineInput } from "./lines";

export interface DraftInput {
  clientId: string;
  lines: LineInput[];
  poNumber?: string | null;
  note?: string | null;
  /** Without one, it follows from the client's terms on the day of issue. */
  dueOn?: string | null;
  hasTimesheet?: boolean;
  /** The accepted quote that it counts toward. */
  quoteId?: string | null;
  isDeposit?: boolean;
}

export type Draft = Order & { lines: OrderLine[] };

function assertDueAfterIssue(dueOn: string | null | undefined): void {
  const today = businessDate();
  if (!dueOn || dueOn >= today) return;
  throw new DomainError(`The due date cannot be before the issue date, ${formatDate(today)}.`, {
    field: "dueOn",
  });
}

export async function findDraft(reader: Tx, id: string): Promise<Draft> {
  const order = found(
    await reader.order.findUnique({ where: { id, ...NOT_A_QUOTE }, include: { lines: IN_ORDER } }),
    "invoice",
  );
  if (order.status === "draft") return order;
  throw new DomainError(
    "This invoice has been issued, so it cannot be changed. Correct it with a credit note.",
  );
}

/** Stores a draft's content at today's tax rates, with no audit row. */
export async function writeDraft(tx: Tx, id: string, input: DraftInput): Promise<Order> {
  const { clientId, poNumber, note, dueOn, hasTimesheet, quoteId, isDeposit } = input;
  assertDueAfterIssue(dueOn);
  const { taxes, ...totals } = await replaceLines(tx, { id, clientId }, input.lines);
  return tx.order.update({
    where: { id },
    data: {
      clientId,
      poNumber,
      note,
      dueOn,
      hasTimesheet,
      quoteId,
      isDeposit,
      ...totals,
      currency: siteCurrency(),
      taxes: taxes ?? Prisma.DbNull,
    },
  });
}

/** So that nobody sends a sum or a wording that they have not seen. */
export async function assertTaxAsSaved(
  tx: Tx,
  draft: Draft,
  step: "issuing" | "sending",
): Promise<void> {
  const { priceCents, taxes } = await writeDraft(tx, draft.id, inputOf(draft));
  const isSameTotal = priceCents === draft.priceCents;
  if (isSameTotal && isDeepStrictEqual(taxes, draft.taxes)) return;
  const total = isSameTotal ? "" : `, and its total is now ${formatMoney(priceCents)}`;
  throw new DomainError(
    `The tax has changed since this draft was saved${total}. Save it again before ${step} it.`,
  );
}

function auditDraft(tx: Tx, actor: Principal, draft: Order, verb: string): Promise<void> {
  return recordAudit(tx, {
    actor,
    action: "order.drafted",
    summary: `${verb} a draft invoice of ${formatMoney(draft.priceCents)}`,
    clientId: draft.clientId,
    subjectId: draft.id,
  });
}

export async function createDraft(
  tx: Tx,
  actor: Principal,
  input: DraftInput & Partial<Pick<Order, "isTest" | "retainerId" | "periodStartsOn">>,
): Promise<Order> {
  const { clientId, isTest, retainerId, periodStartsOn } = input;
  await findOpenClient(tx, clientId);
  const { id } = await tx.order.create({
    data: {
      clientId,
      isTest,
      retainerId,
      periodStartsOn,
      origin: "written",
      status: "draft",
      method: "invoice",
      priceCents: 0,
      createdAt: now(),
    },
  });
  const draft = await writeDraft(tx, id, input);
  await auditDraft(tx, actor, draft, "Wrote");
  return draft;
}

/** Replaces a draft's lines. Any other field that is left out stays as it is. */
export async function reviseDraft(
  tx: Tx,
  actor: Principal,
  orderId: string,
  input: DraftInput,
): Promise<Order> {
  const before = await findDraft(tx, orderId);
  await findOpenClient(tx, input.clientId);
  const hasMoved = input.clientId !== before.clientId;
  if (hasMoved && before.retainerId) {
    throw new DomainError("This draft bills a retainer, so it cannot go to another client.", {
      field: "client",
    });
  }
  const draft = await writeDraft(tx, orderId, input);
  if (
    hasMoved &&
    (await tx.uncoveredWork.count({
      where: { line: { orderId }, session: { clientId: before.clientId } },
    }))
  ) {
    throw new DomainError(
      "This draft holds a client's logged work, so it cannot go to another client.",
      { field: "client" },
    );
  }
  await auditDraft(tx, actor, draft, "Changed");
  return draft;
}

/** Only a retainer's draft has a lot. Its entries stay in the ledger, so it is voided and let go. */
async function withdrawPeriodsHours(tx: Tx, actor: Principal, orderId: string): Promise<void> {
  const lots = await tx.lot.updateManyAndReturn({
    where: { orderId },
    data: { orderId: null, lineId: null, voidedAt: now() },
  });
  for (const lot of lots) {
    await forfeitFreeMinutes(tx, actor, lot);
    await repriceLot(tx, lot, 0, "sold");
  }
}

export async function discardDraft(tx: Tx, actor: Principal, orderId: string): Promise<void> {
  const { lines, clientId, priceCents } = await findDraft(tx, orderId);
  await freeWork(
    tx,
    lines.map(({ id }) => id),
  );
  await withdrawPeriodsHours(tx, actor, orderId);
  await tx.order.delete({ where: { id: orderId } });
  await recordAudit(tx, {
    actor,
    action: "order.discarded",
    summary: `Deleted a draft invoice of ${formatMoney(priceCents)}`,
    clientId,
    subjectId: orderId,
  });
}

export async function deleteDraft({
  actor,
  orderId,
}: {
  actor: Principal;
  orderId: string;
}): Promise<void> {
  authorize(actor, "payments.manage");
  return transact(async (tx) => {
    await findDraft(tx, orderId);
    if (await tx.lot.count({ where: { orderId, ...DRAWN_ON } })) {
      throw new DomainError(
        "Some of this period's hours are booked or used, so its draft cannot be deleted. Issue it, with a lower fee if you like.",
      );
    }
    await discardDraft(tx, actor, orderId);
  });
}

/** A retainer's fee is edited, and duplicated, as any other fee. */
function asPriced(line: OrderLine): OrderLine {
  return line.isRetainerFee ? { ...line, kind: "fee", minutes: 0, service: null } : line;
}

/** An order as the input that would write it again. */
export function inputOf({
  origin,
  taxes,
  lines,
  clientId,
  poNumber,
  note,
  dueOn,
  hasTimesheet,
}: Draft): DraftInput {
  // For a client who paid no tax, nobody chose a rate, so the lines take whichever the client has now.
  const hasChosenRates = (taxesOf({ taxes })?.treatment ?? "taxed") === "taxed";
  const inputs = lines
    .map(asPriced)
    .map(({ id, kind, description, quantity, minutes, service, ...line }) => ({
      ...{ id, kind, description, service },
      ...(minutes > 0 ? { minutes } : { quantity }),
      // The shop and a session's bill price the whole line, and not an hour.
      unitPriceCents:
        origin === "written" || minutes === 0
          ? line.unitPriceCents
          : prorate(line.netCents, 60, minutes),
      tax: hasChosenRates ? line.taxRateId : undefined,
    }));
  return { clientId, poNumber, note, dueOn, hasTimesheet, lines: inputs };
}

/** Whether its lines without tax were meant so: staff wrote it, and had a rate to choose. */
async function choseNoTax({ id, origin, taxes, createdAt }: Order): Promise<boolean> {
  if (origin !== "written") return false;
  if (taxes !== null) return true;
  // A rate has no date of its own, but ids are in the order of time.
  const where = { id: { lt: id }, OR: [{ archivedAt: null }, { archivedAt: { gt: createdAt } }] };
  return (await db.taxRate.count({ where })) > 0;
}

/** What a new invoice starts with as a duplicate: the same lines, without their work or the due date. */
export async function duplicateOf(actor: Principal, id: string): Promise<DraftInput> {
  authorize(actor, "payments.manage");
  const order = found(
    await db.order.findUnique({ where: { id, ...NOT_A_QUOTE }, include: { lines: IN_ORDER } }),
    "invoice",
  );
  const { lines, ...input } = inputOf(order);
  const untaxed = (await choseNoTax(order)) ? null : undefined;
  return {
    ...input,
    dueOn: null,
    hasTimesheet: false,
    lines: lines.map((line) => ({
      ...line,
      id: null,
      tax: line.tax === null ? untaxed : line.tax,
    })),
  };
}
