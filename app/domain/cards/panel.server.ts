import { db, type SavedCard } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { can } from "../access/permissions";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";
import { monthOf } from "../basics/days";
import { fullName } from "../basics/format";
import { cardName } from "../orders/card-name";
import { chargeableInvoices, usableCard } from "../orders/card-plan.server";
import { retainersConsent } from "../payments/card-consent.server";
import { businessDate } from "../settings/books.server";
import { hasRetainerToPay } from "./setup.server";

export interface ShownCard {
  id: string;
  name: string;
  /** Such as "04/2029". */
  expires: string;
  hasExpired: boolean;
  consent: { by: string; at: string; text: string };
}

/** The saved card, as the client's retainer page shows it. */
export interface CardPanel {
  card: ShownCard | null;
  canRemove: boolean;
  /** What saving a card means, for a manager who has a retainer to save one for. */
  saving: { consent: string; unpaidCents: number } | null;
}

async function shownCard(card: SavedCard): Promise<ShownCard> {
  const manager = await db.user.findUnique({ where: { id: card.consentedBy } });
  return {
    id: card.paymentMethodId,
    name: cardName(card),
    expires: card.expiryMonth.split("-").reverse().join("/"),
    hasExpired: card.expiryMonth < monthOf(businessDate()),
    consent: {
      by: manager ? fullName(manager) || manager.email : "A former manager",
      at: card.consentedAt.toISOString(),
      text: card.consentText,
    },
  };
}

/** What a card that is saved now would be charged at once. */
async function unpaidCents(clientId: string): Promise<number> {
  const { _sum } = await db.order.aggregate({
    where: { ...chargeableInvoices(), clientId, retainer: { isPending: false } },
    _sum: { outstandingCents: true },
  });
  return _sum.outstandingCents ?? 0;
}

/** Null when there is nothing to show this person. */
export async function cardPanel(actor: Person): Promise<CardPanel | null> {
  if (!can(actor, "orders.read") || !isStripeConfigured()) return null;
  const { clientId } = scopeOf(actor, "orders.read");
  const card = await usableCard(db, clientId);
  const canRemove = can(actor, "cards.manage");
  const canSave = canRemove && (await hasRetainerToPay(clientId));
  if (!card && !canSave) return null;
  return {
    card: card && (await shownCard(card)),
    canRemove,
    saving: canSave
      ? { consent: retainersConsent(), unpaidCents: await unpaidCents(clientId) }
      : null,
  };
}
