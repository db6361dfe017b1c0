/** What a manager agrees to by saving a card, and how that travels with a Checkout Session. */
import type Stripe from "stripe";
import { db } from "~/platform/db/client.server";
import { asciiAddress } from "~/platform/email-address";
import { withLock } from "~/platform/locks.server";
import { stripeClient } from "~/platform/stripe.server";
import type { Person } from "../access/principal";
import { findOpenClient } from "../accounts/clients.server";
import { settings } from "../settings/store.server";
import { siteId } from "./own-checkouts.server";
import { isUnknownToStripe } from "./stripe-calls.server";

/** The days after a first decline on which a card is tried again. */
export const RETRY_DAYS = [3, 7];

function consentTo(invoices: string): string {
  return `I authorize ${settings().site.name} to keep this card, in place of any saved before, and to charge it for ${invoices}. Each is charged when it is issued, usually monthly, and is for the fee, any overage and tax. A declined charge may be tried again after ${RETRY_DAYS.join(" and ")} days. I can remove the card in the portal at any time.`;
}

export function retainersConsent(): string {
  return consentTo("the invoices of our retainers, and at once for any that is unpaid now");
}

/** Narrower, so that buying a plan does not put a retainer that is paid by invoice on the card. */
export function planConsent(): string {
  return consentTo("the invoices of this plan, and of any other retainer that we pay by card");
}

export interface Consent {
  clientId: string;
  personId: string;
  text: string;
  /** The plan that it was given for. Null for all of the client's retainers. */
  retainerId: string | null;
}

type ConsentParameters = Required<
  Pick<
    Stripe.Checkout.SessionCreateParams,
    "customer" | "allowed_payment_method_types" | "custom_text"
  >
> & { metadata: Record<string, string> };

async function isCustomer(customerId: string): Promise<boolean> {
  const stripe = await stripeClient();
  try {
    return !(await stripe.v1.customers.retrieve(customerId)).deleted;
  } catch (error) {
    if (isUnknownToStripe(error)) return false;
    throw error;
  }
}

/** A client gets a new Customer if its last was deleted in Stripe, or belongs to other keys. */
function customerFor({ clientId, label: email }: Person): Promise<string> {
  return withLock(`customer:${clientId}`, async () => {
    const { stripeCustomerId } = await findOpenClient(db, clientId);
    if (stripeCustomerId && (await isCustomer(stripeCustomerId))) return stripeCustomerId;

    const stripe = await stripeClient();
    const { id } = await stripe.v1.customers.create({
      email: asciiAddress(email) ?? undefined,
      metadata: { hourbankSite: await siteId(), clientId },
    });
    await db.client.update({ where: { id: clientId }, data: { stripeCustomerId: id } });
    return id;
  });
}

/** Stripe shows the text beside its button and keeps it, so the consent outlasts a restore. */
export async function consentParameters(
  manager: Person,
  message: string,
): Promise<ConsentParameters> {
  return {
    customer: await customerFor(manager),
    allowed_payment_method_types: ["card"],
    custom_text: { submit: { message } },
    metadata: { hourbankSite: await siteId(), clientId: manager.clientId, consentedBy: manager.id },
  };
}

/** Null for a Checkout Session that saves no card. */
export function consentIn({ metadata, custom_text }: Stripe.Checkout.Session): Consent | null {
  const { clientId, consentedBy: personId, retainerId = null } = metadata ?? {};
  const text = personId && custom_text.submit?.message;
  return clientId && text ? { clientId, personId, text, retainerId } : null;
}
