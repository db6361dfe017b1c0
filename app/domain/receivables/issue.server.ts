import { now } from "~/platform/clock";
import { db, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { findOpenClient } from "../accounts/clients.server";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { type DocumentContent, documentNumber } from "../documents/document";
import { invoiceContent } from "../orders/contents.server";
import { sendInvoice } from "../orders/create.server";
import {
  assertTaxAsSaved,
  createDraft,
  type Draft,
  type DraftInput,
  findDraft,
  reviseDraft,
} from "../orders/drafts.server";
import { compareWithQuote, describeExcess } from "../orders/quoted.server";
import { assertPeriodOpen, businessDate } from "../settings/books.server";
import { transactOnce } from "../submissions/once.server";
import { repriceOpenLots } from "./lots.server";
import { settle } from "./settle.server";

/**
 * Numbers a draft, freezes it and mails it. It is refused if the tax has changed since it was
 * saved, or if it goes beyond its quote and nobody has agreed to that. Returns its number.
 */
export async function issueDraft(
  tx: Tx,
  actor: Principal,
  orderId: string,
  { mayExceedQuote = false } = {},
): Promise<string> {
  const draft = await findDraft(tx, orderId);
  await findOpenClient(tx, draft.clientId);
  await assertPeriodOpen(tx, businessDate());
  await assertTaxAsSaved(tx, draft, "issuing");
  const excess = describeExcess(await compareWithQuote(tx, draft));
  if (excess && !mayExceedQuote) {
    throw new DomainError(`${excess} Lower it, or confirm that in its preview.`);
  }
  // Lists are in the order of this date, and the draft may be weeks old.
  await tx.order.update({ where: { id: orderId }, data: { createdAt: now() } });
  const number = documentNumber(await sendInvoice(tx, orderId));
  await recordAudit(tx, {
    actor,
    action: "order.issued",
    summary: `Issued invoice ${number} for ${formatMoney(draft.priceCents)}${excess ? ", beyond its quote" : ""}`,
    clientId: draft.clientId,
    subjectId: orderId,
  });
  await repriceOpenLots(tx, await settle(tx, actor, orderId));
  return number;
}

export interface InvoiceRequest extends DraftInput {
  actor: Principal;
  /** The draft to change. Without it, a new one is made. */
  orderId?: string;
  intent: "draft" | "issue";
  isTest?: boolean;
  /** May refuse the change, on seeing the draft as it stands. */
  checkDraft?: (draft: Draft) => void;
}

/** Saves a draft, and issues it if asked: both or neither. `number` is null for a draft. */
export async function writeInvoice(
  request: InvoiceRequest,
): Promise<{ orderId: string; number: string | null }> {
  const { actor, orderId, intent } = request;
  authorize(actor, "payments.manage");
  return transactOnce(actor, async (tx) => {
    if (orderId) request.checkDraft?.(await findDraft(tx, orderId));
    const { id } = orderId
      ? await reviseDraft(tx, actor, orderId, request)
      : await createDraft(tx, actor, request);
    return { orderId: id, number: intent === "issue" ? await issueDraft(tx, actor, id) : null };
  });
}

/** What a saved draft would print if it were issued now. */
export async function previewInvoice(actor: Principal, orderId: string): Promise<DocumentContent> {
  authorize(actor, "payments.manage");
  return invoiceContent(db, await findDraft(db, orderId));
}
