import { z } from "zod";
import { db, Prisma } from "~/platform/db/client.server";
import type { ApiKey } from "../../access/principal";
import { amountText, currencyCode } from "../../basics/currency";
import { dateAt } from "../../basics/days";
import { documentNumber, NUMBER_COLUMNS } from "../../documents/document";
import { ratesForForm, saveInvoice } from "../../invoice-editor/save.server";
import { invoiceSchema } from "../../invoice-editor/schema.server";
import { LINE_KINDS, type TypedLine } from "../../invoice-editor/typed-lines";
import { figuresOf } from "../../orders/books";
import { BOOKS } from "../../orders/books.server";
import { lineError, MAX_LINES, ONE } from "../../orders/lines";
import { CLIENT_REFERENCE, optionalDay, optionalText, parseInput } from "../input";
import {
  type Creation,
  day,
  flag,
  IDENTITY,
  instant,
  type Loaded,
  type Resource,
  text,
  textOrNull,
  whole,
} from "../resource";

const schema = z.lazy(() =>
  z.object({
    ...IDENTITY,
    clientId: text,
    number: textOrNull.describe("Null for a draft."),
    status: z
      .enum(["draft", "open", "paid", "cancelled"])
      .describe("An open invoice is overdue after `dueOn`."),
    issuedOn: day.nullable(),
    dueOn: day.nullable(),
    poNumber: textOrNull,
    note: textOrNull,
    currency: text,
    lines: z.array(
      z.object({
        kind: z.enum(LINE_KINDS),
        description: text,
        service: textOrNull,
        quantity: z.number(),
        minutes: whole.describe("0 unless the line is for time."),
        unitPriceCents: whole,
        discountCode: textOrNull,
        discountCents: whole.describe("What that code took off. `netCents` is what was left."),
        netCents: whole,
        taxRateId: textOrNull,
      }),
    ),
    netCents: whole,
    taxCents: whole,
    totalCents: whole,
    paidCents: whole,
    refundedCents: whole,
    creditedCents: whole,
    outstandingCents: whole.describe("0 for a draft. Below zero, money is due back."),
    isTest: flag,
    paidAt: instant.nullable(),
    createdAt: instant,
  }),
);

async function load(_actor: ApiKey, ids: string[]): Promise<Loaded<typeof schema>[]> {
  const documents = {
    where: { kind: "invoice" },
    select: { ...NUMBER_COLUMNS, issuedAt: true, timeZone: true },
  } as const;
  const orders = await db.order.findMany({
    where: { id: { in: ids } },
    include: { ...BOOKS, documents },
  });
  return orders.map((order) => {
    const [issued] = order.documents;
    const figures = figuresOf(order);
    return {
      id: order.id,
      clientId: order.clientId,
      number: issued ? documentNumber(issued) : null,
      status: order.status,
      issuedOn: issued ? dateAt(issued.issuedAt, issued.timeZone) : null,
      dueOn: order.dueOn,
      poNumber: order.poNumber,
      note: order.note,
      currency: currencyCode(order.currency),
      lines: order.lines.map((line) => ({
        kind: line.kind,
        description: line.description,
        service: line.service,
        quantity: line.quantity / ONE,
        minutes: line.minutes,
        unitPriceCents: line.unitPriceCents,
        discountCode: line.discountCode,
        discountCents: line.discountCents,
        netCents: line.netCents,
        taxRateId: line.taxRateId,
      })),
      netCents: order.priceCents - order.taxCents,
      taxCents: order.taxCents,
      totalCents: order.priceCents,
      ...figures,
      outstandingCents: order.outstandingCents,
      isTest: order.isTest,
      paidAt: order.paidAt?.toISOString() ?? null,
      createdAt: order.createdAt.toISOString(),
    };
  });
}

export const invoices: Resource = {
  name: "Invoice",
  noun: "invoice",
  permission: "payments.manage",
  schema,
  changes: () => "invoices",
  table: "Order",
  // A purchase by card has only a receipt, and a quote is a draft that is no invoice.
  listed: Prisma.sql`NOT EXISTS (SELECT 1 FROM Quote WHERE orderId = record.id)
    AND (record.status = 'draft'
      OR EXISTS (SELECT 1 FROM BillingDocument WHERE orderId = record.id AND kind = 'invoice'))`,
  foreign: Prisma.sql`EXISTS (
    SELECT 1 FROM RecordChange WHERE list = 'quotes' AND recordId = change.recordId)`,
  ownedBy: (clientId) => Prisma.sql`record.clientId = ${clientId}`,
  load,
};

const line = z.lazy(() =>
  z.strictObject({
    kind: z.enum(LINE_KINDS).optional().describe("A fee by default. `hours` sells prepaid time."),
    description: optionalText("Needed except for hours."),
    service: optionalText("A service's id. Needed for hours."),
    quantity: z.union([text, z.number()]).optional().describe("1 by default. For time, in hours."),
    unitPriceCents: whole
      .optional()
      .describe("Net of tax. Hours without a price cost the client's rate."),
    unitPrice: z
      .union([text, z.number()])
      .optional()
      .describe("In place of `unitPriceCents`, in whole units such as 150.50."),
    tax: optionalText("A rate's id or name, or null for none. The client's rate by default."),
  }),
);

const body = z.lazy(() =>
  z.strictObject({
    client: text.describe(CLIENT_REFERENCE),
    intent: z
      .literal("draft", { message: "The API writes only drafts. Issue them in the admin panel" })
      .optional(),
    lines: z.array(line).max(MAX_LINES, `An invoice can have at most ${MAX_LINES} lines`),
    dueOn: optionalDay("By default it follows from the client's terms on the day of issue."),
    poNumber: optionalText("The client's purchase order."),
    note: optionalText("Printed on the invoice."),
  }),
);

function asTyped(sent: z.infer<typeof line>, index: number): TypedLine {
  const { kind, description, service, quantity, unitPrice, unitPriceCents, tax } = sent;
  if (unitPrice !== undefined && unitPriceCents !== undefined) {
    throw lineError(index, "unitPrice", "give unitPrice or unitPriceCents, and not both.");
  }
  // The editor would skip it as a row that was left blank.
  if (!description?.trim() && kind !== "hours") {
    throw lineError(index, "description", "the description is required.");
  }
  if (kind === "hours" && !service) {
    throw lineError(index, "service", "hours need a service.");
  }
  return {
    kind,
    description: description ?? undefined,
    service: service ?? undefined,
    quantity: quantity?.toString(),
    unitPrice: unitPriceCents === undefined ? unitPrice?.toString() : amountText(unitPriceCents),
    tax: tax === null ? "" : tax,
  };
}

export const newInvoice: Creation<typeof body> = {
  name: "NewInvoice",
  summary: "Write a draft invoice",
  description: "Nothing is sent. Staff review and issue the draft in the admin panel.",
  permission: "payments.manage",
  body,
  async create(actor, { lines, ...fields }) {
    const rates = await ratesForForm(actor, { client: fields.client.trim() });
    const typed = { ...fields, lines: lines.map(asTyped) };
    const form = parseInput(invoiceSchema(rates, "program"), typed);
    return (await saveInvoice({ actor, form, intent: "draft" })).orderId;
  },
};
