import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { serviceIds } from "../../catalog/store.server";

/** Time that clients hold and have not used, whether booked or not. */
export interface OwedHours {
  service: string;
  minutes: number;
  reservedMinutes: number;
  /** At the prices of the lots that hold it. */
  worthCents: number;
}

export async function owedHours(): Promise<OwedHours[]> {
  // An expired lot owes only what was reserved before it expired, at the price of all it held.
  const owed = await db.$queryRaw<OwedHours[]>`
    SELECT
      "service",
      total(owed) AS "minutes",
      total("reservedMinutes") AS "reservedMinutes",
      round(total(1.0 * "priceCents" * owed / ("totalMinutes" + expired))) AS "worthCents"
    FROM (
      SELECT *, iif("expiresAt" <= ${now()}, "reservedMinutes", "totalMinutes" - "usedMinutes") AS owed,
        iif("expiresAt" IS NULL, 0,
          (SELECT -total("totalDelta") FROM "LedgerEntry" WHERE "lotId" = "Lot"."id" AND "kind" = 'expire')
        ) AS expired
      FROM "Lot" NOT INDEXED
      WHERE "usedMinutes" < "totalMinutes" AND NOT "isTest" AND "voidedAt" IS NULL
    )
    GROUP BY "service"`;
  return serviceIds().flatMap((id) =>
    owed.filter(({ service, minutes }) => service === id && minutes > 0),
  );
}
