import { db } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";
import { hasQuickOrder } from "../catalog/selection";
import { offeredPlans, soldProducts, soldServices } from "../catalog/store.server";
import { openQuoteCount } from "../quotes/portal.server";

/** The menu leaves out a page that would hold nothing for this person. */
export interface PortalMenu {
  hasTeam: boolean;
  hasRetainers: boolean;
  hasQuickOrder: boolean;
  /** How many wait for an answer. Null for somebody with no quote to see. */
  openQuotes: number | null;
}

/** Every page of the portal asks, so for most clients this is one plain query. */
export async function portalMenuOf(actor: Person): Promise<PortalMenu> {
  const { clientId } = scopeOf(actor, "hours.read");
  const [held] = await db.$queryRaw<[Record<"team" | "retainers" | "quotes", bigint>]>`
    SELECT
      name IS NOT NULL
        OR EXISTS (SELECT 1 FROM User WHERE clientId = Client.id AND User.id <> ${actor.id})
        OR EXISTS (SELECT 1 FROM Invitation WHERE clientId = Client.id)
        OR EXISTS (SELECT 1 FROM InvoiceRecipient WHERE clientId = Client.id) AS team,
      EXISTS (SELECT 1 FROM Retainer WHERE clientId = Client.id AND NOT isPending) AS retainers,
      EXISTS (SELECT 1 FROM Quote JOIN "Order" ON "Order".id = Quote.orderId
        WHERE "Order".clientId = Client.id AND Quote.sentAt IS NOT NULL) AS quotes
    FROM Client WHERE id = ${clientId}`;
  const isOfferedPlans = can(actor, "orders.pay") && offeredPlans().length > 0;
  return {
    hasTeam: can(actor, "team.manage") && held.team > 0,
    hasRetainers: isOfferedPlans || held.retainers > 0,
    hasQuickOrder: hasQuickOrder({ services: soldServices(), products: soldProducts() }),
    openQuotes: can(actor, "quotes.read") && held.quotes > 0 ? await openQuoteCount(actor) : null,
  };
}
