import { asPerson } from "~/domain/access/principal";
import { finishCardSetup, startCardSetup } from "~/domain/cards/setup.server";
import { db, type SavedCard, type User } from "~/platform/db/client.server";
import type { CardBehaviour, StripeStandIn } from "../stand-ins/stripe/stand-in";

/** The Checkout Session at an address of the stand-in. */
export function sessionAt(url: string): string {
  return url.slice(url.lastIndexOf("/") + 1);
}

/** Saves a card as a manager does, for a client that has a retainer. */
export async function saveCard(
  stripe: StripeStandIn,
  manager: User,
  behaviour: CardBehaviour = "works",
): Promise<SavedCard> {
  const checkoutSessionId = sessionAt(await startCardSetup(asPerson(manager)));
  await stripe.pay(checkoutSessionId, behaviour);
  await finishCardSetup(checkoutSessionId);
  return db.savedCard.findUniqueOrThrow({ where: { clientId: manager.clientId } });
}
