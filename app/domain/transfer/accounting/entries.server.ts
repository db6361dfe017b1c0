/** The real sales and credits of a period. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { type BillingDocument, db, type Prisma } from "~/platform/db/client.server";
import { addDays, dateAt } from "../../basics/days";
import { contentOf, documentNumber } from "../../documents/document";
import { CREDIT_NAMES } from "../../orders/labels";
import { periodOf, type ReportPeriod } from "../../reports/month-end/period.server";
import { businessDate } from "../../settings/books.server";
import { inBatches } from "../export/table.server";
import type { Entry } from "./entry";

/** An order is sold by its first document: its invoice, or for a card purchase its receipt. */
const WITH_SALE = {
  documents: {
    where: { kind: { in: ["invoice", "receipt"] } },
    orderBy: [{ issuedAt: "asc" }, { id: "asc" }],
    take: 1,
    omit: { timesheet: true },
  },
} satisfies Prisma.OrderSelect;

type Document = Omit<BillingDocument, "timesheet">;

type DocumentOfOrder = Document & { order: { documents: Document[] } };

function entryOf(document: Document): Entry {
  const content = contentOf({ ...document, timesheet: null });
  const { kind, buyer, details, poNumber, currency, lines, taxes } = content;
  const date = dateAt(content.issuedAt, content.timeZone);
  const corrects =
    details?.refersTo && [details.cause, details.refersTo.number].filter(Boolean).join(": ");
  return {
    number: documentNumber(document),
    isCredit: kind === "credit_note",
    date,
    dueOn: content.dueOn && content.dueOn > date ? content.dueOn : date,
    customer: buyer.name,
    email: buyer.email,
    reference: corrects ?? poNumber ?? (kind === "receipt" ? "Paid at purchase" : null),
    currency,
    lines,
    taxes,
  };
}

/** A receipt that may have been imported stays in its period. The invoice that replaces it credits it. */
function entriesFor({ order, ...document }: DocumentOfOrder): Entry[] {
  const [sale = document] = order.documents;
  if (document.kind === "receipt" && document.id !== sale.id) return [];
  const entry = entryOf(document);
  if (document.kind !== "invoice" || sale.kind !== "receipt") return [entry];

  const receipt = entryOf(sale);
  const credit = {
    ...receipt,
    number: `${receipt.number}-V`,
    isCredit: true,
    date: entry.date,
    dueOn: entry.date,
    reference: `${receipt.number} is replaced by ${entry.number}`,
  };
  return [credit, entry];
}

async function* documentsOf({ from, to }: ReportPeriod): AsyncGenerator<Entry[]> {
  // A document belongs to the day that it prints, in the zone that it was issued in.
  const { startsAt, endsAt } = periodOf({ from: addDays(from, -2), to: addDays(to, 2) });
  const where = {
    issuedAt: { gte: startsAt, lt: endsAt },
    order: { isTest: false },
  } satisfies Prisma.BillingDocumentWhereInput;

  const batches = inBatches<string, DocumentOfOrder>((batch) =>
    db.billingDocument.findMany({
      ...batch,
      where: { ...batch.where, ...where },
      omit: { timesheet: true },
      include: { order: { select: WITH_SALE } },
    }),
  );
  for await (const documents of batches) {
    yield documents.flatMap(entriesFor).filter(({ date }) => date >= from && date <= to);
  }
}

const WITH_ORDER = {
  order: { select: { ...WITH_SALE, credits: { select: { id: true }, orderBy: { id: "asc" } } } },
} satisfies Prisma.CreditInclude;

type EarlyCredit = Prisma.CreditGetPayload<{ include: typeof WITH_ORDER }>;

/** Numbered after its sale. It is older than tax, too. */
function earlyEntries({
  id,
  kind,
  totalCents,
  createdAt,
  reversedAt,
  order,
}: EarlyCredit): Entry[] {
  const [sale] = order.documents.map(entryOf);
  if (!sale) return [];
  const title = CREDIT_NAMES[kind];
  const number = `${sale.number}-C${order.credits.findIndex((credit) => credit.id === id) + 1}`;
  const on = (instant: Date): Entry => ({
    ...sale,
    date: businessDate(instant),
    dueOn: businessDate(instant),
    reference: `${title}: ${sale.number}`,
    lines: [{ title, detail: "", minutes: 0, amountCents: totalCents }],
    taxes: null,
  });
  const credit = { ...on(createdAt), number, isCredit: true };
  return reversedAt ? [credit, { ...on(reversedAt), number: `${number}R` }] : [credit];
}

/** Refunds and cancellations from before there were credit notes, whose sales would else stand. */
async function* earlyCreditsOf(period: ReportPeriod): AsyncGenerator<Entry[]> {
  const within = { gte: period.startsAt, lt: period.endsAt };
  const OR = [{ createdAt: within }, { reversedAt: within }];
  const where = { documentId: null, order: { isTest: false }, OR };
  const batches = inBatches<string, EarlyCredit>((batch) =>
    db.credit.findMany({ ...batch, where: { ...batch.where, ...where }, include: WITH_ORDER }),
  );
  for await (const credits of batches) {
    yield credits
      .flatMap(earlyEntries)
      .filter(({ date }) => date >= period.from && date <= period.to);
  }
}

export async function* entriesOf(period: ReportPeriod): AsyncGenerator<Entry> {
  for (const batches of [documentsOf(period), earlyCreditsOf(period)]) {
    for await (const entries of batches) {
      yield* entries;
      await nextTurn();
    }
  }
}
