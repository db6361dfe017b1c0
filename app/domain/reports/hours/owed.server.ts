import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { balanceServiceIds } from "../../catalog/store.server";

/** Time that clients hold and have not used, whether booked or not. */
export interface OwedHours {
  service: string;
  minutes: number;
  reservedMinutes: number;
  /** At the prices of the lots that hold it. */
  worthCents: number;
}

export async function owedHours(): Promise<OwedHours[]> {
  // An expired lot owes only what was reserved, even before the job has taken the rest from it.
  const owed = await db.$queryRaw<OwedHours[]>`
    WITH lapsed AS (
      SELECT *, heldMinutes - reservedMinutes AS lost FROM LotShare WHERE lapsesAt <= ${now()}
    ), parts AS (
      SELECT figure, service, CAST(bucket AS INTEGER) AS divisor, amount FROM Tally
      WHERE figure IN ('heldMinutes', 'reservedMinutes', 'heldWorth')
      UNION ALL SELECT 'heldMinutes', service, 0, -lost FROM lapsed
      UNION ALL SELECT 'heldWorth', service, pricedMinutes, -priceCents * lost FROM lapsed
    )
    SELECT service,
      total(amount) FILTER (WHERE figure = 'heldMinutes') AS minutes,
      total(amount) FILTER (WHERE figure = 'reservedMinutes') AS reservedMinutes,
      round(total(amount / divisor) FILTER (WHERE figure = 'heldWorth')) AS worthCents
    FROM (
      SELECT figure, service, divisor, total(amount) AS amount FROM parts
      GROUP BY figure, service, divisor)
    GROUP BY service`;
  return balanceServiceIds().flatMap((id) =>
    owed.filter(({ service, minutes }) => service === id && minutes > 0),
  );
}
