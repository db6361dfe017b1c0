import { db, type Tx } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import type { ClientLabel } from "../accounts/client-label";
import { resolveClient } from "../accounts/client-reference.server";
import { readClientLabel } from "../accounts/clients.server";
import { found } from "../basics/errors";
import { readDeal } from "../catalog/deal.server";
import type { Rates } from "../catalog/products";
import { type NamedService, withAnyService } from "../catalog/services";
import { catalog, ratedServices, ratesOf } from "../catalog/store.server";
import { NOT_A_QUOTE } from "../orders/books.server";
import {
  type Draft,
  type DraftInput,
  duplicateOf,
  findDraft,
  inputOf,
} from "../orders/drafts.server";
import { type BilledQuote, quoteBilledBy } from "../orders/quoted.server";
import { businessDate } from "../settings/books.server";
import { isGlobalTestMode } from "../settings/store.server";
import type { ClientTax, Rate } from "../tax/compute";
import { activeRates, clientTax, siteTax } from "../tax/rates.server";
import type { Pricing } from "./running-totals";
import { asTyped, blankLine, fieldsOf } from "./typed-lines";

/** Which invoice is being written: a saved draft, or a new one for a client, perhaps as a duplicate. */
export interface EditorQuery {
  orderId?: string;
  /** A client's id, or the address of one of its people. */
  client?: string | null;
  from?: string | null;
}

export interface Editor extends Pricing {
  /** Null until it is saved. */
  orderId: string | null;
  client: ClientLabel | null;
  termsDays: number | null;
  today: string;
  isTest: boolean;
  services: NamedService[];
  /** The lines that hold logged work, whose time cannot be changed. */
  heldLineIds: string[];
  /** The retainer whose period it bills, and whose hours are therefore open. */
  retainerId: string | null;
  /** The quote that it bills, or that the invoice which it duplicates did. */
  quote: BilledQuote | null;
  /** By the names of the form's fields. */
  saved: Record<string, string | boolean>;
}

/** For hours, by service. */
export async function hourlyRates(reader: Tx, clientId: string | null): Promise<Rates> {
  const own = clientId ? (await readDeal(reader, clientId)).rates : {};
  return { ...ratesOf(ratedServices()), ...own };
}

/** Differs whenever anything that the editor can change does. */
export function versionOf(draft: Draft): string {
  return hashToken(JSON.stringify(inputOf(draft)));
}

/** A line takes the client's rate if none was chosen for it, or if its own has been archived. */
function savedFields(
  input: DraftInput | null,
  { rate }: ClientTax,
  inUse: Rate[],
): Editor["saved"] {
  const usual = rate?.id ?? "";
  const lines = input?.lines.map((line) => {
    const stands = line.tax === null || inUse.some(({ id }) => id === line.tax);
    return asTyped({ ...line, tax: stands ? line.tax : usual });
  }) ?? [blankLine("fee", usual)];
  return {
    ...Object.fromEntries(lines.flatMap((line, slot) => Object.entries(fieldsOf(slot, line)))),
    poNumber: input?.poNumber ?? "",
    dueOn: input?.dueOn ?? "",
    note: input?.note ?? "",
    hasTimesheet: input?.hasTimesheet ?? false,
  };
}

/** A duplicate for another client takes that client's tax, and not the first one's PO number. */
function readdressed(input: DraftInput, clientId: string, { rate }: ClientTax): DraftInput {
  const lines = input.lines.map((line) => ({ ...line, tax: rate?.id ?? null }));
  return { ...input, clientId, lines, poNumber: null };
}

/** The services on offer, and any archived one that a line still names. */
function serviceChoices(input: DraftInput | null): NamedService[] {
  const named = new Set(input?.lines.map(({ service }) => service));
  const services = catalog().services.filter(({ id, archivedAt }) => !archivedAt || named.has(id));
  return withAnyService(services.map(({ id, name }) => ({ id, name })));
}

export async function openEditor(actor: Principal, query: EditorQuery): Promise<Editor> {
  authorize(actor, "payments.manage");
  const draft = query.orderId ? await findDraft(db, query.orderId) : null;
  let input = draft && inputOf(draft);
  if (!draft && query.from) input = await duplicateOf(actor, query.from);
  const chosen = !draft && query.client ? await resolveClient(db, { client: query.client }) : null;
  const clientId = chosen?.clientId ?? input?.clientId ?? null;
  const editor = await editorFor({ draft, input, clientId });
  const quote = await quoteBilledBy(db, draft?.id ?? query.from, clientId);
  return { ...editor, quote, saved: { ...editor.saved, countsTowardQuote: quote !== null } };
}

/** For an invoice or a quote. Without a client, it has the site's rates and tax. */
export async function editorFor({
  draft,
  input: given,
  clientId,
}: {
  draft: Draft | null;
  /** What the fields start from. */
  input: DraftInput | null;
  clientId: string | null;
}): Promise<Editor> {
  let input = given;
  const tax = clientId ? await clientTax(db, clientId) : await siteTax(db);
  if (input && clientId && input.clientId !== clientId) input = readdressed(input, clientId, tax);

  const taxRates = tax.treatment === "taxed" ? await activeRates(db) : [];
  const held = draft
    ? await db.orderLine.findMany({
        where: { orderId: draft.id, work: { some: {} } },
        select: { id: true },
      })
    : [];
  return {
    orderId: draft?.id ?? null,
    client: clientId ? await readClientLabel(db, clientId) : null,
    termsDays: clientId ? (await readDeal(db, clientId)).termsDays : null,
    today: businessDate(),
    isTest: draft?.isTest ?? isGlobalTestMode(),
    services: serviceChoices(input),
    rates: await hourlyRates(db, clientId),
    taxRates,
    tax,
    heldLineIds: held.map(({ id }) => id),
    retainerId: draft?.lines.some((line) => line.isRetainerFee) ? draft.retainerId : null,
    quote: null,
    saved: { ...savedFields(input, tax, taxRates), version: draft ? versionOf(draft) : "" },
  };
}

/** Whether an order has left the editor's reach. */
export async function isIssued(actor: Principal, orderId: string): Promise<boolean> {
  authorize(actor, "payments.manage");
  const order = await db.order.findUnique({
    where: { id: orderId, ...NOT_A_QUOTE },
    select: { status: true },
  });
  return found(order, "invoice").status !== "draft";
}
