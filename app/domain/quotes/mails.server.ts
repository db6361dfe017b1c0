import { db, type Tx } from "~/platform/db/client.server";
import { formatDate } from "../basics/format";
import type { MailContent } from "../mail/content";
import { mailAgency, type NewMail, queueMail } from "../mail/outbox.server";
import { orderFacts } from "../orders/mails.server";
import { quoteNumber } from "../orders/quoted.server";
import { settings } from "../settings/store.server";
import { quoteContent } from "./content.server";
import { answerOf, type WholeQuote } from "./find.server";
import { quotePath } from "./quote";
import { addresseesOf, recipientOf } from "./recipient.server";

/** Marks the mail that makes the offer, as against one that confirms an answer. */
const OFFER_LABEL = "Read and answer";

async function mailAddressees(
  tx: Tx,
  quote: WholeQuote,
  label: string,
  mail: NewMail,
): Promise<void> {
  const { orderId } = quote;
  const facts = [...(await orderFacts(tx, quote.order)), ...(mail.facts ?? [])];
  const button = { label, quoteId: orderId };
  for (const addressee of await addresseesOf(tx, quote)) {
    await queueMail(tx, addressee, { ...mail, facts, button, documentId: orderId });
  }
}

/** When it is sent, and whenever staff send it again. */
export async function mailQuote(tx: Tx, quote: WholeQuote): Promise<void> {
  const { revision, depositTerms } = await quoteContent(tx, quote);
  const paragraphs = [
    "The quote is attached. You can accept or decline it online, without signing in.",
    revision && `${revision}. The earlier one can no longer be accepted.`,
    depositTerms,
  ];
  await mailAddressees(tx, quote, OFFER_LABEL, {
    subject: `Quote ${quoteNumber(quote)} from ${settings().site.name}`,
    heading: revision ? "Your revised quote" : "Your quote",
    paragraphs: paragraphs.filter((paragraph) => paragraph !== null),
    facts: [["Valid until", formatDate(quote.expiresOn)]],
  });
}

/** Whoever holds the link can accept, so all who were sent it hear of that. */
export function mailConfirmation(tx: Tx, quote: WholeQuote): Promise<void> {
  const invoice = quote.depositPercent ? "the invoice for the deposit" : "the invoice";
  return mailAddressees(tx, quote, "View the quote", {
    subject: `Quote ${quoteNumber(quote)} is accepted`,
    heading: "Thank you for accepting our quote",
    paragraphs: [
      `There is nothing to pay until we send you ${invoice}. If you did not mean to accept, reply to tell us.`,
    ],
    facts: [["Accepted by", quote.acceptedBy ?? ""]],
  });
}

export async function mailAnswerToAgency(tx: Tx, quote: WholeQuote): Promise<void> {
  const { name, email } = recipientOf(quote);
  const { acceptedBy, declineReason } = quote;
  const heading = `Quote ${quoteNumber(quote)} was ${acceptedBy ? "accepted" : "declined"}`;
  const facts: [string, string][] = [["For", name], ...(await orderFacts(tx, quote.order))];
  await mailAgency(tx, {
    subject: heading,
    heading,
    paragraphs: [
      acceptedBy
        ? "No invoice goes out until you issue it from the quote's page."
        : "You can write a new version from the quote's page.",
    ],
    facts: acceptedBy ? [...facts, ["Accepted by", acceptedBy]] : facts,
    quote: declineReason ?? undefined,
    button: { label: "Open the quote", path: quotePath(quote.orderId) },
    replyTo: email,
  });
}

/** An offer may wait in the outbox while its quote is answered, replaced or deleted. */
export async function isOvertakenQuoteMail({ button }: MailContent): Promise<boolean> {
  if (!button || !("quoteId" in button)) return false;
  const where = { orderId: button.quoteId };
  const quote = await db.quote.findUnique({ where, omit: { content: true } });
  return !quote || answerOf(quote) !== (button.label === OFFER_LABEL ? "open" : "accepted");
}
