/** Saving a card through Checkout, without a payment. */
import type Stripe from "stripe";
import { fromNow, now, SECOND_MS } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { isStripeConfigured, stripeClient } from "~/platform/stripe.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";
import { DomainError, found } from "../basics/errors";
import { siteCurrency } from "../basics/formats";
import { OWED } from "../orders/open-orders.server";
import { CARD_FORM_PATH, CLIENT_RETAINERS_PATH } from "../orders/paths";
import { consentIn, consentParameters, retainersConsent } from "../payments/card-consent.server";
import { CHECKOUT_LIFETIME_MS } from "../payments/checkout.server";
import { keepCard } from "../payments/keep-card.server";
import { isUnknownToStripe, whileSomeoneWaits } from "../payments/stripe-calls.server";
import { checkoutsStillOpen } from "../payments/sweep.server";
import { siteUrl } from "../settings/store.server";

export type SetupOutcome = "saved" | "unfinished" | "not-kept";

/** Returns the address of Stripe's page, which shows the consent and takes the card. */
export async function startCardSetup(actor: Person): Promise<string> {
  const { clientId } = scopeOf(actor, "cards.manage");
  if (!isStripeConfigured()) throw new DomainError("Online payment is not available here.");
  if (!(await hasRetainerToPay(clientId))) {
    throw new DomainError("You have no retainer, so there is nothing to save a card for.");
  }
  return whileSomeoneWaits(async () => {
    const stripe = await stripeClient();
    const checkout = await stripe.v1.checkout.sessions.create({
      mode: "setup",
      currency: siteCurrency(),
      ...(await consentParameters(actor, retainersConsent())),
      managed_payments: { enabled: false },
      expires_at: Math.floor(fromNow(CHECKOUT_LIFETIME_MS).getTime() / SECOND_MS),
      success_url: siteUrl(`${CARD_FORM_PATH}?session_id={CHECKOUT_SESSION_ID}`),
      cancel_url: siteUrl(CLIENT_RETAINERS_PATH),
    });
    if (!checkout.url) throw new DomainError("No checkout URL received", { code: "unavailable" });
    await db.cardSetup.create({ data: { checkoutSessionId: checkout.id, createdAt: now() } });
    return checkout.url;
  });
}

/** One that is running, or has ended with an invoice unpaid. */
export async function hasRetainerToPay(clientId: string): Promise<boolean> {
  const OR = [{ endedAt: null }, { orders: { some: OWED } }];
  return (await db.retainer.count({ where: { clientId, isPending: false, OR } })) > 0;
}

/** Null for one that these keys do not know. */
async function readSetup(checkoutSessionId: string): Promise<Stripe.Checkout.Session | null> {
  const stripe = await stripeClient();
  try {
    const expand = ["setup_intent.payment_method"];
    return await stripe.v1.checkout.sessions.retrieve(checkoutSessionId, { expand });
  } catch (error) {
    if (isUnknownToStripe(error)) return null;
    throw error;
  }
}

function cardIn({ status, setup_intent }: Stripe.Checkout.Session): Stripe.PaymentMethod | null {
  const intent = setup_intent as Stripe.SetupIntent | null;
  const isSetUp = status === "complete" && intent?.status === "succeeded";
  return isSetUp ? (intent.payment_method as Stripe.PaymentMethod) : null;
}

/** It acts once, so a repeat cannot bring back a card that has been removed since. */
async function recordSetup(
  checkoutSessionId: string,
  checkout: Stripe.Checkout.Session | null,
): Promise<void> {
  if (checkout?.status === "open") return;
  const consent = checkout && consentIn(checkout);
  const method = checkout && cardIn(checkout);
  await transact(async (tx) => {
    const where = { checkoutSessionId };
    if ((await tx.cardSetup.findUnique({ where }))?.finishedAt) return;
    const update = { finishedAt: now() };
    await tx.cardSetup.upsert({ where, update, create: { ...where, ...update, createdAt: now() } });
    if (consent && method) await keepCard(tx, consent, method);
  });
}

/** For the webhook, the sweep and recovery, in any order and any number of times. */
export async function finishCardSetup(checkoutSessionId: string): Promise<void> {
  await recordSetup(checkoutSessionId, await readSetup(checkoutSessionId));
}

/** The same for a manager who is back from Stripe. It says how things stand now, also after Back. */
export async function confirmCardSetup(
  actor: Person,
  checkoutSessionId: string,
): Promise<SetupOutcome> {
  const { clientId } = scopeOf(actor, "cards.manage");
  const isKnown =
    isStripeConfigured() && (await db.cardSetup.count({ where: { checkoutSessionId } }));
  const read = isKnown ? await whileSomeoneWaits(() => readSetup(checkoutSessionId)) : null;
  const checkout = found(read && consentIn(read)?.clientId === clientId ? read : null, "card");
  await recordSetup(checkoutSessionId, checkout);

  const paymentMethodId = cardIn(checkout)?.id;
  if (!paymentMethodId) return "unfinished";
  return (await db.savedCard.count({ where: { clientId, paymentMethodId } }))
    ? "saved"
    : "not-kept";
}

const MAX_READS = 50;

/** So that a lost webhook, and a manager who never came back, only delay the card. */
export async function sweepCardSetups(): Promise<void> {
  if (!isStripeConfigured()) return;
  const setups = await db.cardSetup.findMany({ where: { finishedAt: null }, take: MAX_READS });
  if (setups.length === 0) return;
  const stillOpen = await checkoutsStillOpen();
  const ended = setups.map((setup) => setup.checkoutSessionId).filter((id) => !stillOpen.has(id));
  await forEachDespiteFailures(ended, finishCardSetup);
}
