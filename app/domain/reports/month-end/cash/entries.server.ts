/** Money that moved, each movement on its own day. It counts what revenue does, and Stripe's fees. */
import { type PaymentMethod, Prisma } from "~/platform/db/client.server";
import { addDays } from "../../../basics/days";
import { siteCurrency } from "../../../basics/formats";
import { clientAt, type OrderOwners } from "../../../orders/former-clients";
import { businessDate, startOfBusinessDay } from "../../../settings/books.server";
import { type Entry, oldestFirst } from "../money/kinds";
import { during, readJsonRows } from "../money/sql.server";
import type { ReportPeriod } from "../period.server";

const { sql } = Prisma;

export interface CashEntry extends Entry {
  date: string;
  paymentId: string;
  method: PaymentMethod;
  currency: string;
  /** Stripe's id of the payment, or the reference of a transfer. */
  reference: string | null;
  /** Below zero, money went out. */
  amountCents: number;
  taxCents: number;
  /** On a payment's row, its fee if that counts on the same day. */
  feeCents: number | null;
  /** On the row of a payment through Stripe, the day on which its fee counts, once that is read. */
  feeOn: string | null;
}

interface Stored extends Omit<CashEntry, "at" | "date" | "clientId"> {
  /** An instant, or for a fee a day. */
  when: string;
  /** Null unless the payment had settled an order by `since`. */
  owners: OrderOwners | null;
  since: string;
}

export function isInSiteCurrency({ currency }: CashEntry): boolean {
  return currency === siteCurrency();
}

function movementsIn(days: ReportPeriod): Prisma.Sql {
  const refund = (lost: string, other: string, column: string, sign: string): Prisma.Sql => sql`
    SELECT iif(kind = 'lost_dispute', ${lost}, ${other}), id, paymentId, ${Prisma.raw(column)}, appliedAt,
      ${Prisma.raw(sign)}amountCents, ${Prisma.raw(sign)}taxCents, NULL
    FROM Refund WHERE ${during(column, days)}`;
  return sql`
    SELECT 'payment' AS kind, id, id AS paymentId, receivedAt AS at, receivedAt AS began,
      amountCents, taxCents, NULL AS feeCents
    FROM Payment WHERE ${during("receivedAt", days)}
    UNION ALL ${refund("chargeback", "refund", "appliedAt", "-")}
    UNION ALL ${refund("chargeback_reversed", "refund_failed", "reversedAt", "+")}
    UNION ALL SELECT 'adjustment', id, paymentId, createdAt, createdAt, 0, taxCents, NULL
    FROM TaxCorrection WHERE ${during("createdAt", days)}
    UNION ALL SELECT iif(kind = 'dispute', 'dispute_fee', 'fee'), id, paymentId, countsOn, NULL, 0, 0, amountCents
    FROM StripeFee WHERE countsOn BETWEEN ${days.from} AND ${days.to}`;
}

/** A fee goes with its payment, and a refund's reversal with the refund, in whether it has an order. */
function readStored(days: ReportPeriod): Promise<Stored[]> {
  return readJsonRows(sql`
    SELECT json_object(
      'kind', m.kind, 'when', m.at, 'since', iif(m.began IS NULL, p.receivedAt, m.at),
      'amountCents', m.amountCents, 'taxCents', m.taxCents, 'feeCents', m.feeCents,
      'paymentId', p.id, 'method', p.method, 'currency', p.currency,
      'reference', iif(p.method = 'stripe', p.paymentIntentId, p.reference),
      'feeOn', iif(m.kind = 'payment',
        (SELECT min(+countsOn) FROM StripeFee WHERE paymentId = p.id AND kind = 'payment'), NULL),
      'orderId', o.id,
      'owners', json(iif(p.settlesOrder AND o.id IS NOT NULL,
        json_object('clientId', o.clientId, 'formerClients', json(o.formerClients)), NULL))) AS json
    FROM (${movementsIn(days)}) m CROSS JOIN Payment p ON p.id = m.paymentId
      LEFT JOIN "Order" o ON o.id = p.orderId AND coalesce(m.began, p.receivedAt) >= coalesce(p.matchedAt, '')
    WHERE NOT p.isTest AND +p.undoneAt IS NULL
    ORDER BY m.at, m.id, m.amountCents`);
}

/** Working out a zone's day is slow, and most rows have the day of the one before. */
function dayFinder(): (when: string) => { date: string; at: number } {
  let day = { date: "", start: 0, end: 0 };
  const enter = (date: string): typeof day => {
    const [start = 0, end = 0] = [date, addDays(date, 1)].map((each) =>
      startOfBusinessDay(each).getTime(),
    );
    return { date, start, end };
  };
  return (when) => {
    if (!when.includes("T")) {
      if (when !== day.date) day = enter(when);
      return { date: when, at: day.end - 1 };
    }
    const at = Date.parse(when);
    if (at < day.start || at >= day.end) day = enter(businessDate(new Date(at)));
    return { date: day.date, at };
  };
}

/** Takes each fee that counts on its payment's day into that payment's row. */
function withFeesOnPayments(entries: CashEntry[]): CashEntry[] {
  const payments = new Map(
    entries.filter(({ kind }) => kind === "payment").map((row) => [row.paymentId, row]),
  );
  return entries.filter(({ kind, paymentId, date, feeCents }) => {
    const payment = payments.get(paymentId);
    if (kind !== "fee" || payment?.date !== date) return true;
    payment.feeCents = (payment.feeCents ?? 0) + (feeCents ?? 0);
    return false;
  });
}

/** Oldest first, in every currency. */
export async function cashEntriesIn(days: ReportPeriod): Promise<CashEntry[]> {
  const dayOf = dayFinder();
  const entries = (await readStored(days)).map(({ when, since, owners, ...row }) => ({
    ...row,
    ...dayOf(when),
    clientId: owners && clientAt(owners, Date.parse(since)),
  }));
  return withFeesOnPayments(entries).sort(oldestFirst);
}
