import {
  db,
  type DroppedCard,
  type SavedCard,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import {
  isStripeConfigured,
  isStripeError,
  stripeClient,
  usesTestKey,
} from "~/platform/stripe.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import type { Person, Principal } from "../access/principal";
import { scopeOf } from "../access/scope";
import { DomainError } from "../basics/errors";
import { mailPayers } from "../mail/outbox.server";
import { cardName } from "../orders/card-name";
import { invoicesAwaitingCard } from "../orders/card-plan.server";
import { mailUncharged } from "../orders/invoice-mails.server";
import { CLIENT_RETAINERS_PATH } from "../orders/paths";
import { dropCard } from "../payments/keep-card.server";

const BATCH_SIZE = 50;

/** Drops the card and tells the client, who gets again each invoice that it was going to pay. */
export async function withdrawCard(
  tx: Tx,
  card: SavedCard,
  { actor, reason }: { actor: Principal; reason?: string },
): Promise<void> {
  const { clientId } = card;
  const unpaid = await invoicesAwaitingCard(tx, { clientId });
  await dropCard(tx, { actor, clientId, reason });

  const heading = `Your ${cardName(card)} is no longer saved`;
  await mailPayers(tx, clientId, {
    subject: heading,
    heading,
    paragraphs: [
      reason ? `${reason}.` : `It was removed by ${actor.label}.`,
      "Your retainers go on, and are paid by invoice until a manager saves a card.",
    ],
    button: { label: "View your retainer", path: CLIENT_RETAINERS_PATH },
  });
  for (const order of unpaid) {
    await mailUncharged(tx, order, `${heading}, so we will not charge it.`);
  }
}

/** `cardId` is of the card that the page showed. Removing one that is gone already does nothing. */
export async function removeCard(actor: Person, cardId: string): Promise<void> {
  const { clientId } = scopeOf(actor, "cards.manage");
  await transact(async (tx) => {
    const card = await tx.savedCard.findUnique({ where: { clientId } });
    if (!card) return;
    if (card.paymentMethodId !== cardId) {
      throw new DomainError("Another card has been saved meanwhile, so nothing was removed.");
    }
    await withdrawCard(tx, card, { actor });
  });
}

async function detach({ paymentMethodId }: DroppedCard): Promise<void> {
  const stripe = await stripeClient();
  try {
    await stripe.v1.paymentMethods.detach(paymentMethodId);
  } catch (error) {
    const isGoneAlready = isStripeError(error) && error.type === "StripeInvalidRequestError";
    if (!isGoneAlready) throw error;
  }
  await db.droppedCard.deleteMany({ where: { paymentMethodId } });
}

export async function detachDroppedCards(): Promise<void> {
  if (!isStripeConfigured()) return;
  const where = { livemode: !usesTestKey() };
  await forEachDespiteFailures(await db.droppedCard.findMany({ where, take: BATCH_SIZE }), detach);
}
