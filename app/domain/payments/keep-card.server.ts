/** The steps that give a client its saved card, and take it away. */
import type Stripe from "stripe";
import { SECOND_MS } from "~/platform/clock";
import type { DroppedCard, SavedCard, Tx } from "~/platform/db/client.server";
import { stripeId } from "~/platform/stripe.server";
import { can } from "../access/permissions";
import { asPerson, type Person, type Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { mailPayers } from "../mail/outbox.server";
import { cardName } from "../orders/card-name";
import { CLIENT_RETAINERS_PATH } from "../orders/paths";
import type { Consent } from "./card-consent.server";

export function cardDetails({
  brand,
  last4,
  exp_year,
  exp_month,
}: Stripe.PaymentMethod.Card): Pick<SavedCard, "brand" | "lastDigits" | "expiryMonth"> {
  const expiryMonth = `${exp_year}-${String(exp_month).padStart(2, "0")}`;
  return { brand, lastDigits: last4, expiryMonth };
}

/** A job detaches it in Stripe, so that removing a card does not depend on Stripe being up. */
async function discard(tx: Tx, { paymentMethodId, livemode }: DroppedCard): Promise<void> {
  const where = { paymentMethodId };
  await tx.droppedCard.upsert({ where, create: { paymentMethodId, livemode }, update: {} });
}

/** Null once they have left, been disabled or lost the role, as when the client is closed or merged. */
async function consentingManager(tx: Tx, { personId, clientId }: Consent): Promise<Person | null> {
  const where = { id: personId, clientId, isDisabled: false, anonymisedAt: null };
  const user = await tx.user.findUnique({ where });
  return user && can(asPerson(user), "cards.manage") ? asPerson(user) : null;
}

function mailCardSaved(tx: Tx, card: SavedCard, manager: Person): Promise<void> {
  const heading = `Your ${cardName(card)} is saved`;
  return mailPayers(tx, card.clientId, {
    subject: heading,
    heading,
    paragraphs: [`It was saved by ${manager.label}, who agreed to this:`],
    quote: card.consentText,
    button: { label: "View your retainer", path: CLIENT_RETAINERS_PATH },
  });
}

/** Of two cards, the one entered later stays, in whichever order they are heard of. */
export async function keepCard(
  tx: Tx,
  consent: Consent,
  method: Stripe.PaymentMethod,
): Promise<void> {
  const { clientId, retainerId } = consent;
  const { id: paymentMethodId, livemode } = method;
  const customerId = stripeId(method.customer);
  const before = await tx.savedCard.findUnique({ where: { clientId } });
  if (!customerId || before?.paymentMethodId === paymentMethodId) return;

  const manager = await consentingManager(tx, consent);
  const consentedAt = new Date(method.created * SECOND_MS);
  const isOvertaken = before?.livemode === livemode && before.consentedAt > consentedAt;
  if (!manager || !method.card || isOvertaken) return discard(tx, { paymentMethodId, livemode });

  if (before) await discard(tx, before);
  const details = {
    ...cardDetails(method.card),
    ...{ paymentMethodId, customerId, livemode },
    ...{ consentedBy: manager.id, consentText: consent.text, consentedAt },
  };
  const card = await tx.savedCard.upsert({
    where: { clientId },
    create: { clientId, ...details },
    update: details,
  });
  await tx.retainer.updateMany({
    where: { clientId, id: retainerId ?? undefined, isPending: false },
    data: { method: "stripe" },
  });
  await mailCardSaved(tx, card, manager);
  await recordAudit(tx, {
    actor: manager,
    action: "card.saved",
    summary: before ? "Replaced the saved card" : "Saved a card",
    clientId,
    subjectId: paymentMethodId,
    after: { consent: consent.text },
  });
}

/** Forgets a client's card, if it has one, and leaves its retainers paid by invoice. */
export async function dropCard(
  tx: Tx,
  { actor, clientId, reason }: { actor: Principal; clientId: string; reason?: string },
): Promise<void> {
  await tx.retainer.updateMany({ where: { clientId }, data: { method: "invoice" } });
  const card = await tx.savedCard.findUnique({ where: { clientId } });
  if (!card) return;
  await tx.savedCard.delete({ where: { clientId } });
  await discard(tx, card);
  await recordAudit(tx, {
    actor,
    action: "card.removed",
    summary: `Removed the saved card${reason ? `: ${reason}` : ""}`,
    clientId,
    subjectId: card.paymentMethodId,
  });
}
