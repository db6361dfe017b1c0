import { db, type PaymentMethod } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { currencyName } from "../basics/currency";
import { NO_DEAL, readDeal, shopRates } from "../catalog/deal.server";
import type { OfferedProduct, Pricing } from "../catalog/products";
import { idsOf, type NamedService } from "../catalog/services";
import { soldProducts, soldServices } from "../catalog/store.server";
import { servicesWithCodes } from "../discounts/usable.server";
import { paymentMethods } from "../orders/create.server";
import { type ClientTax, NO_TAX } from "../tax/compute";
import { clientTax, siteTax } from "../tax/rates.server";

/** All that a page needs to show prices and ways to pay. An order is priced again when placed. */
export interface Offer extends Pricing {
  services: NamedService[];
  products: OfferedProduct[];
  methods: PaymentMethod[];
  tax: ClientTax;
  /** The services for which the buyer could use some discount code. */
  codeServices: string[];
  /** The currency and how one pays. From the server, since browsers differ on currencies' names. */
  priceNote: string;
}

function paymentNote(deal = NO_DEAL): string {
  if (paymentMethods(deal).includes("stripe"))
    return "You pay on Stripe's secure page, and we never see your card.";
  return `You get an invoice, and we add your time ${deal.termsDays === null ? "when it is paid" : "at once"}.`;
}

export function currentOffer(testMode: boolean, deal = NO_DEAL, tax = NO_TAX): Offer {
  return {
    services: soldServices().map(({ id, name }) => ({ id, name })),
    products: soldProducts().map(
      ({ id, kind, name, minutes, discountPercent, validMonths, features, badge }) => ({
        ...{ id, kind, name, minutes, discountPercent, validMonths, features, badge },
      }),
    ),
    rates: shopRates(deal),
    testMode,
    methods: paymentMethods(deal),
    tax,
    codeServices: [],
    priceNote: `Prices are in ${currencyName()}. ${paymentNote(deal)}`,
  };
}

/** With the client's own rates, terms and tax, for those of its people who may see prices. */
export async function offerFor({
  actor,
  testMode,
}: {
  actor: Principal;
  testMode: boolean;
}): Promise<Offer> {
  const isBuyer = actor.kind === "person" && can(actor, "orders.pay");
  if (!isBuyer) return currentOffer(testMode, NO_DEAL, await siteTax(db));
  const { clientId } = actor;
  const offer = currentOffer(testMode, await readDeal(db, clientId), await clientTax(db, clientId));
  return { ...offer, codeServices: await servicesWithCodes(db, clientId, idsOf(offer.services)) };
}

/** The shop also tells a visitor where a code will be asked for. The home page is spared that query. */
export async function shopOfferFor(buyer: Parameters<typeof offerFor>[0]): Promise<Offer> {
  const offer = await offerFor(buyer);
  if (buyer.actor.kind !== "visitor") return offer;
  return { ...offer, codeServices: await servicesWithCodes(db, null, idsOf(offer.services)) };
}
