import type { Product, Service, Tx } from "~/platform/db/client.server";
import { DomainError } from "../basics/errors";
import { stripeObjection } from "../catalog/rate-field.server";
import { productsFor } from "../catalog/selection";

/**
 * Refuses a change after which Stripe would not take some product of a sold service, at the list
 * rate or at any client's own.
 */
export async function assertPayablePrices(
  tx: Tx,
  { services, products, field }: { services: Service[]; products: Product[]; field?: string },
): Promise<void> {
  const ownRates = await tx.clientRate.groupBy({
    by: ["service"],
    where: { client: { closedAt: null } },
    _min: { rateCents: true },
    _max: { rateCents: true },
  });
  const onSale = products.filter(({ archivedAt }) => !archivedAt);
  for (const { id, name, rateCents, isSold, archivedAt } of services) {
    if (!isSold || archivedAt) continue;
    const own = ownRates.find(({ service }) => service === id);
    const rates = [rateCents, own?._min.rateCents ?? rateCents, own?._max.rateCents ?? rateCents];
    for (const rate of rates) {
      const objection = stripeObjection(rate, productsFor(id, onSale));
      const whose = rate === rateCents ? "the" : "a client's own";
      if (objection) throw new DomainError(`At ${whose} ${name} rate ${objection}.`, { field });
    }
  }
}
