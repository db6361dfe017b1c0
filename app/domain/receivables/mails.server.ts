import type { BillingDocument, Order, Tx } from "~/platform/db/client.server";
import { formatCount, formatHours, formatMoney } from "../basics/format";
import { contentOf, DOCUMENT_NAMES, documentNumber } from "../documents/document";
import { mailPayers, type NewMail } from "../mail/outbox.server";
import { mailCopies, mailDocument, orderFacts } from "../orders/mails.server";
import { orderPath } from "../orders/paths";
import { settings } from "../settings/store.server";
import type { Removal } from "./minutes.server";

export function effectOnTime(removal: Removal | null): string[] {
  const { removed = 0, cancelledSessions = 0 } = removal ?? {};
  const effects: string[] = [];
  if (removed > 0) effects.push(`We took ${formatHours(removed)} off your balance.`);
  if (cancelledSessions > 0) {
    effects.push(`We cancelled ${formatCount(cancelledSessions, "session")} that held the time.`);
  }
  return effects;
}

function whatIsLeft({ outstandingCents }: Order): string {
  if (outstandingCents === 0) return "There is nothing left to pay.";
  const amount = formatMoney(Math.abs(outstandingCents));
  return outstandingCents > 0 ? `${amount} is left to pay.` : `${amount} is due back to you.`;
}

async function mailAbout(
  tx: Tx,
  order: Order,
  heading: string,
  paragraphs: string[],
): Promise<void> {
  return mailPayers(tx, order.clientId, {
    subject: heading,
    heading,
    paragraphs,
    facts: await orderFacts(tx, order),
    button: { label: "View your order", path: orderPath(order.id) },
  });
}

export function mailPartPayment(tx: Tx, order: Order, amountCents: number): Promise<void> {
  return mailAbout(tx, order, `We received your payment of ${formatMoney(amountCents)}`, [
    `Thank you. ${whatIsLeft(order)} Your receipt follows once the invoice is paid in full.`,
  ]);
}

export function mailPaymentUndone(
  tx: Tx,
  order: Order,
  amountCents: number,
  removal: Removal | null,
): Promise<void> {
  return mailAbout(tx, order, `A payment of ${formatMoney(amountCents)} was recorded by mistake`, [
    "We have taken it off your order, and any receipt for it is void. If you did make it, please let us know.",
    [whatIsLeft(order), ...effectOnTime(removal)].join(" "),
  ]);
}

function creditNoteMail(note: BillingDocument, paragraphs: string[]): NewMail {
  const { kind, details, totalCents } = contentOf(note);
  const name = DOCUMENT_NAMES[kind];
  const number = documentNumber(note);
  const concerns = details?.refersTo;
  const facts: [string, string][] = concerns
    ? [[DOCUMENT_NAMES[concerns.kind], concerns.number]]
    : [];
  return {
    subject: `${name} ${number} from ${settings().site.name}`,
    heading: `${name} for ${formatMoney(totalCents)}`,
    paragraphs: [`The ${name.toLowerCase()} is attached.`, ...paragraphs],
    facts: [[name, number], ...facts],
    documentId: note.id,
  };
}

/** Whoever files a client's invoices also needs what corrects them. */
export function copyCreditNote(tx: Tx, order: Order, note: BillingDocument): Promise<void> {
  return mailCopies(tx, order, note, creditNoteMail(note, []));
}

export async function mailCreditNote(
  tx: Tx,
  order: Order,
  note: BillingDocument,
  { removal, opened }: { removal: Removal | null; opened: number },
): Promise<void> {
  const effects = [whatIsLeft(order), ...effectOnTime(removal)];
  if (opened > 0)
    effects.push(`We added the ${formatHours(opened)} that you paid for to your balance.`);
  const mail = creditNoteMail(note, [effects.join(" ")]);
  await mailDocument(tx, order, note, mail);
}
