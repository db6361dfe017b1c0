import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { resolveClient } from "../accounts/client-reference.server";
import { DomainError, found } from "../basics/errors";
import type { Rates } from "../catalog/products";
import type { Draft, DraftInput } from "../orders/drafts.server";
import { lineError } from "../orders/lines";
import { quoteBilledBy } from "../orders/quoted.server";
import { writeInvoice } from "../receivables/issue.server";
import { isGlobalTestMode } from "../settings/store.server";
import { type EditorQuery, hourlyRates, versionOf } from "./editor.server";
import type { InvoiceForm, PostedLine } from "./schema.server";

interface Saving {
  actor: Principal;
  /** The draft to change. Without it, a new one is made. */
  orderId?: string;
  /** The invoice that a new one duplicates. */
  from?: string | null;
  form: InvoiceForm;
  intent: "draft" | "issue";
  /** What the editor was opened with. A post that does not say replaces whatever is there. */
  version?: string;
}

export class StaleDraft extends DomainError {}

function assertAsOpened(draft: Draft, { form, version }: Saving): void {
  if (version !== undefined && version !== versionOf(draft)) {
    throw new StaleDraft("This draft has changed since it was opened.");
  }
  // Saved again without the work that it held, the line would charge for that time twice.
  const index = form.lines.findIndex(
    ({ id, kind }) => kind === "work" && id && !draft.lines.some((line) => line.id === id),
  );
  if (index >= 0)
    throw lineError(
      index,
      "quantity",
      "this work has been taken off the draft elsewhere. Remove the line.",
    );
}

/** A fault names a line by its place among those that count, and the form has blanks and gaps too. */
export function asPosted(error: unknown, lines: PostedLine[]): unknown {
  if (!(error instanceof DomainError)) return error;
  const [, index, field] = /^lines\[(\d+)\]\.(\w+)$/.exec(error.field ?? "") ?? [];
  const line = lines[Number(index)];
  if (!line) return error;
  const message = error.message.replace(/^Line \d+/, `Line ${line.number}`);
  return new DomainError(message, { field: `lines[${line.slot}].${field}` });
}

/** A draft keeps its client. */
async function clientIdOf({ orderId, client }: EditorQuery): Promise<string> {
  if (!orderId) return (await resolveClient(db, { client })).clientId;
  return found(await db.order.findUnique({ where: { id: orderId } }), "invoice").clientId;
}

/** The rates of a form's client. If there is no such client, saving the form says so. */
export async function ratesForForm(actor: Principal, query: EditorQuery): Promise<Rates> {
  authorize(actor, "payments.manage");
  const clientId = await clientIdOf(query).catch((error: unknown) => {
    if (error instanceof DomainError) return null;
    throw error;
  });
  return hourlyRates(db, clientId);
}

/** A duplicate counts toward the same quote as the original, unless the form says otherwise. */
async function tieToQuote(
  { orderId, from, form }: Saving,
  clientId: string,
): Promise<Pick<DraftInput, "quoteId" | "isDeposit">> {
  if (form.countsTowardQuote === false) return { quoteId: null, isDeposit: false };
  const quote = orderId ? null : await quoteBilledBy(db, from, clientId);
  return quote ? { quoteId: quote.id, isDeposit: quote.isDeposit } : {};
}

/** A duplicate's lines are new, so those that deduct a deposit are known by the original's words. */
async function withDeductions({ orderId, from, form }: Saving): Promise<PostedLine[]> {
  if (orderId || !from) return form.lines;
  const deductions = await db.orderLine.findMany({ where: { orderId: from, isDeduction: true } });
  const words = new Set(deductions.map(({ description }) => description));
  return form.lines.map((line) => ({ ...line, isDeduction: words.has(line.description) }));
}

export async function saveInvoice(
  saving: Saving,
): Promise<{ orderId: string; number: string | null }> {
  const { actor, orderId, intent, form } = saving;
  authorize(actor, "payments.manage");
  const clientId = await clientIdOf({ orderId, client: form.client });
  try {
    return await writeInvoice({
      ...form,
      ...(await tieToQuote(saving, clientId)),
      lines: await withDeductions(saving),
      actor,
      orderId,
      intent,
      clientId,
      isTest: isGlobalTestMode(),
      checkDraft: (draft) => assertAsOpened(draft, saving),
    });
  } catch (error) {
    throw asPosted(error, form.lines);
  }
}
