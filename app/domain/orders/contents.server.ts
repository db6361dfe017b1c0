/** What each of an order's documents prints. */
import type { BillingDocument, Client, Order, OrderLine, Tx } from "~/platform/db/client.server";
import { readClient } from "../accounts/clients.server";
import { addDays, dateAt } from "../basics/days";
import { formatMoney, fullName } from "../basics/format";
import { validityOf } from "../catalog/products";
import { ANY_SERVICE } from "../catalog/services";
import { serviceName } from "../catalog/store.server";
import {
  contentOf,
  type DocumentContent,
  type DocumentDetails,
  type DocumentLine,
  documentNumber,
  type TimesheetRow,
} from "../documents/document";
import { buyer, seller } from "../documents/issue.server";
import { bookingTime, businessDate } from "../settings/books.server";
import { settings } from "../settings/store.server";
import { taxLabel } from "../tax/compute";
import { type Books, figuresOf, paymentsApplied, taxesOf } from "./books";
import { compareWithQuote } from "./quoted.server";

type OrderWithLines = Order & { lines: OrderLine[] };

function discountNote({ currency }: Order, line: OrderLine): string | null {
  const { discountCode, discountCents, netCents } = line;
  if (!discountCode) return null;
  const price = formatMoney(netCents + discountCents, currency);
  return `${price} less ${formatMoney(discountCents, currency)} with the code ${discountCode}`;
}

function printed(order: Order, line: OrderLine): DocumentLine {
  const { service, description, minutes, quantity, unitPriceCents, netCents } = line;
  const parts = taxesOf(order)?.parts.filter(({ rateId }) => rateId === line.taxRateId) ?? [];
  const figures = {
    minutes,
    amountCents: netCents,
    ...(parts.length > 0 && { tax: parts.map(taxLabel).join(" + ") }),
  };
  const name = line.serviceName ?? (service ? serviceName(service) : "");
  if (line.isRetainerFee) return { title: description, detail: name, ...figures };
  if (order.origin !== "written") {
    const title = service === ANY_SERVICE ? "Consulting for any service" : `${name} consulting`;
    const detail = [description, validityOf(line), discountNote(order, line)]
      .filter(Boolean)
      .join(". ");
    return { title, detail, ...figures };
  }
  const detail = description.includes(name) ? "" : name;

  return { title: description, detail, quantity, unitPriceCents, ...figures };
}

export function printedLines(order: OrderWithLines): DocumentLine[] {
  return order.lines.map((line) => printed(order, line));
}

/** How to pay by transfer, if this order can be paid that way. */
function transferInstructions(order: Order, { termsDays }: Client): string | null {
  const { invoiceInstructions, offerInvoice } = settings().billing;
  const takesTransfer = order.method === "invoice" || offerInvoice || termsDays !== null;
  return takesTransfer ? invoiceInstructions : null;
}

/** Without terms, an invoice that staff wrote is due at once, and any other has no date. */
function dueDate({ dueOn, origin }: Order, { termsDays }: Client): string | null {
  const days = termsDays ?? (origin === "written" ? 0 : null);
  return dueOn ?? (days === null ? null : addDays(businessDate(), days));
}

async function timesheetOf(reader: Tx, orderId: string): Promise<TimesheetRow[] | null> {
  const work = await reader.uncoveredWork.findMany({
    where: { line: { orderId } },
    select: {
      minutes: true,
      session: {
        select: {
          workedOn: true,
          service: true,
          note: true,
          staff: { select: { firstName: true, lastName: true } },
          project: { select: { name: true } },
        },
      },
    },
    orderBy: [{ session: { workedOn: "asc" } }, { id: "asc" }],
  });
  if (work.length === 0) return null;
  return work.map(({ minutes, session }) => ({
    date: session.workedOn ?? "",
    staff: session.staff ? fullName(session.staff) : "",
    service: serviceName(session.service),
    project: session.project?.name ?? null,
    note: session.note,
    minutes,
  }));
}

/** The invoice that an order would get now. */
export async function invoiceContent(reader: Tx, order: OrderWithLines): Promise<DocumentContent> {
  const client = await readClient(reader, order.clientId);
  const quote = await compareWithQuote(reader, order);
  return {
    kind: "invoice",
    seller: seller(),
    buyer: buyer(client),
    lines: printedLines(order),
    taxes: taxesOf(order),
    totalCents: order.priceCents,
    currency: order.currency,
    dueOn: dueDate(order, client),
    poNumber: order.poNumber,
    note: order.note,
    instructions: transferInstructions(order, client),
    details: quote && { quote: { number: quote.number, excessCents: quote.excessCents } },
    timesheet: order.hasTimesheet ? await timesheetOf(reader, order.id) : null,
    timeZone: settings().site.timeZone,
    issuedAt: bookingTime(),
  };
}

export function referenceTo(document: BillingDocument): DocumentDetails["refersTo"] {
  const { kind, issuedAt, timeZone } = document;
  return { kind, number: documentNumber(document), issuedOn: dateAt(issuedAt, timeZone) };
}

/** The start of a document that follows another, whose lines and buyer it repeats. */
export async function followingContent(
  reader: Tx,
  order: OrderWithLines,
): Promise<DocumentContent> {
  const first = await reader.billingDocument.findFirst({
    where: { orderId: order.id, kind: { in: ["invoice", "receipt"] }, voidedAt: null },
    orderBy: { kind: "asc" },
  });
  const content = await invoiceContent(reader, { ...order, hasTimesheet: false });
  return {
    ...content,
    ...(first && {
      lines: contentOf(first).lines,
      buyer: contentOf(first).buyer,
      details: { refersTo: referenceTo(first) },
    }),
    dueOn: null,
    note: null,
    instructions: null,
  };
}

export async function receiptContent(reader: Tx, order: Books): Promise<DocumentContent> {
  const content = await followingContent(reader, order);
  const payments = paymentsApplied(order).map(({ receivedAt, method, reference, amountCents }) => ({
    receivedOn: businessDate(receivedAt),
    method,
    reference,
    amountCents,
  }));
  const { creditedCents } = figuresOf(order);
  return {
    ...content,
    kind: "receipt",
    buyer: buyer(await readClient(reader, order.clientId)),
    details: { ...content.details, payments, creditedCents },
  };
}
