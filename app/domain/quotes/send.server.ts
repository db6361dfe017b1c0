/** The last look at a draft quote, sending it, and taking it back. */
import { randomUUID } from "node:crypto";
import { now } from "~/platform/clock";
import { db, transact, type Tx } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";
import { isMailConfigured } from "~/platform/smtp.server";
import type { Principal } from "../access/principal";
import { DomainError } from "../basics/errors";
import { siteFormats } from "../basics/formats";
import { freezePrintLook } from "../brand/print.server";
import { QUOTE_SERIES } from "../documents/document";
import { takeNumber } from "../documents/issue.server";
import { recordEvent } from "../events/record.server";
import { assertTaxAsSaved } from "../orders/drafts.server";
import { quoteNumber } from "../orders/quoted.server";
import { businessDate } from "../settings/books.server";
import { transactOnce } from "../submissions/once.server";
import { auditQuote } from "./audit.server";
import { discardDraftBills } from "./bill.server";
import { quoteContent, type QuoteView, quoteView } from "./content.server";
import { answerOf, findQuote, readQuote, standingOf, type WholeQuote } from "./find.server";
import { mailQuote } from "./mails.server";
import { type QuoteStanding, STANDING_LABELS } from "./quote";
import { addresseesOf } from "./recipient.server";
import { assertDraft, assertRevisable, obstacleToRevision, quoteVersionOf } from "./write.server";

interface QuoteChange {
  actor: Principal;
  id: string;
}

export interface QuoteReview {
  id: string;
  view: QuoteView;
  addresses: string[];
  /** The number of the version that it replaces. */
  replaces: string | null;
  /** What to know before sending it. */
  warnings: string[];
  /** Stands for all that is shown. */
  shown: string;
}

const EXPIRED = "The day until which it is valid has passed. Change that before sending it.";

function replacementWarning(earlier: WholeQuote): string | null {
  const obstacle = obstacleToRevision(earlier);
  if (obstacle || !earlier.acceptedAt) return obstacle;
  return `Quote ${quoteNumber(earlier)} has been accepted. Sending this sets that acceptance aside and deletes any draft invoice for it.`;
}

async function readReview(reader: Tx, quote: WholeQuote): Promise<QuoteReview> {
  assertDraft(quote);
  const content = await quoteContent(reader, quote);
  const addresses = (await addresseesOf(reader, quote)).map(({ email }) => email);
  const earlier = quote.revisesId ? await readQuote(reader, quote.revisesId) : null;
  const warnings = [
    quote.order.isTest && "This is a test quote. It is deleted when test mode ends.",
    quote.expiresOn < businessDate() && EXPIRED,
    earlier && replacementWarning(earlier),
    addresses.length === 0 &&
      "Nobody at this client can be mailed, so you will have to pass its link on yourself.",
    !isMailConfigured() &&
      "No mail can leave this site until SMTP_URL is set. You can copy the quote's link once it is sent.",
  ];
  const seen = [quoteVersionOf(quote), { ...content, issuedAt: null }, addresses];
  return {
    id: quote.orderId,
    view: quoteView(content),
    addresses,
    replaces: earlier && quoteNumber(earlier),
    warnings: warnings.filter((warning) => typeof warning === "string"),
    shown: hashToken(JSON.stringify([...seen, earlier?.acceptedAt])),
  };
}

export async function reviewQuote(actor: Principal, id: string): Promise<QuoteReview> {
  return readReview(db, await findQuote(db, actor, id));
}

async function replaceEarlier(tx: Tx, actor: Principal, quote: WholeQuote): Promise<void> {
  if (!quote.revisesId) return;
  const earlier = await readQuote(tx, quote.revisesId);
  assertRevisable(earlier);
  await discardDraftBills(tx, actor, earlier);
  await tx.quote.update({
    where: { orderId: earlier.orderId },
    data: { replacedById: quote.orderId },
  });
}

async function freeze(tx: Tx, quote: WholeQuote): Promise<WholeQuote> {
  const { orderId, order } = quote;
  const { issuedAt: sentAt, ...printed } = await quoteContent(tx, quote);
  const content = { ...printed, formats: siteFormats(), look: await freezePrintLook(tx) };
  const { series, number } = await takeNumber(tx, QUOTE_SERIES[order.isTest ? "test" : "real"]);
  await tx.quote.update({
    where: { orderId },
    data: { sentAt, series, number, content, linkSalt: randomUUID() },
  });
  return readQuote(tx, orderId);
}

async function markContacted(tx: Tx, leadId: string): Promise<void> {
  const where = { id: leadId, status: "new" } as const;
  const { count } = await tx.lead.updateMany({ where, data: { status: "contacted" } });
  if (count > 0) await recordEvent(tx, { type: "lead.updated", subjectId: leadId });
}

/** Numbers, freezes and mails a draft, but only as it was shown. Returns its number. */
export function sendQuote({ actor, id, shown }: QuoteChange & { shown: string }): Promise<string> {
  return transactOnce(actor, async (tx) => {
    const draft = await findQuote(tx, actor, id);
    if (draft.sentAt) throw new DomainError(`Quote ${quoteNumber(draft)} has been sent already.`);
    if ((await readReview(tx, draft)).shown !== shown) {
      throw new DomainError(
        "This quote has changed since it was shown, so it was not sent. Check it again.",
      );
    }
    if (draft.expiresOn < businessDate()) throw new DomainError(EXPIRED);
    await assertTaxAsSaved(tx, draft.order, "sending");
    await replaceEarlier(tx, actor, draft);
    const quote = await freeze(tx, draft);
    await mailQuote(tx, quote);
    if (quote.leadId) await markContacted(tx, quote.leadId);
    await auditQuote(tx, actor, quote, { action: "quote.sent", verb: "Sent" });
    return quoteNumber(quote) ?? "";
  });
}

export function resendQuote({ actor, id }: QuoteChange): Promise<undefined> {
  return transactOnce(actor, async (tx) => {
    const quote = await findQuote(tx, actor, id);
    if (!quote.sentAt || answerOf(quote) !== "open") {
      throw new DomainError("Only a quote that can still be accepted can be sent again.");
    }
    if ((await addresseesOf(tx, quote)).length === 0) {
      throw new DomainError("Nobody at this client can be mailed. Pass the link on yourself.");
    }
    await mailQuote(tx, quote);
    await auditQuote(tx, actor, quote, { action: "quote.sent", verb: "Re-sent" });
    return undefined;
  });
}

/** The step that takes a quote out of play, by how it stands. */
export const ENDING: Partial<Record<QuoteStanding, "withdraw" | "close">> = {
  open: "withdraw",
  expired: "withdraw",
  accepted: "close",
  "part invoiced": "close",
};

/**
 * Withdraws an unanswered quote, or closes an accepted one of which no more will be invoiced.
 * `step` says which was meant, since it may have been accepted while the page was open.
 */
export function endQuote(change: QuoteChange & { step: "withdraw" | "close" }): Promise<void> {
  const { actor, id, step } = change;
  return transact(async (tx) => {
    const quote = await findQuote(tx, actor, id);
    if (quote.withdrawnAt) return;
    const standing = standingOf(quote);
    if (ENDING[standing] !== step) {
      throw new DomainError(
        `Nothing was changed, since this quote's status is now "${STANDING_LABELS[standing]}".`,
      );
    }
    await discardDraftBills(tx, actor, quote);
    await tx.quote.update({ where: { orderId: id }, data: { withdrawnAt: now() } });
    const verb = step === "close" ? "Closed" : "Withdrew";
    await auditQuote(tx, actor, quote, { action: "quote.withdrawn", verb });
  });
}
