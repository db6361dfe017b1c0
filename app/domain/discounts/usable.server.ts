/** Which codes a buyer can use today. */
import type { DiscountCode, Prisma, Tx } from "~/platform/db/client.server";
import { DomainError } from "../basics/errors";
import { PAGE_SIZE } from "../basics/paging";
import { businessDate } from "../settings/books.server";
import { canonicalCode, coversService } from "./code";
import { limitsReached, usesThatStay } from "./uses.server";

/** Its message is the same for a code that does not exist as for one that cannot be used. */
export class CodeRefusal extends DomainError {}

/** For a buyer who has been shown a total with the code. */
export function codeRanOut(): CodeRefusal {
  return new CodeRefusal("That discount code can no longer be used, so nothing was ordered.");
}

function inForce(): Prisma.DiscountCodeWhereInput {
  const today = businessDate();
  return {
    archivedAt: null,
    AND: [
      { OR: [{ startsOn: null }, { startsOn: { lte: today } }] },
      { OR: [{ endsOn: null }, { endsOn: { gte: today } }] },
    ],
  };
}

/**
 * Those of `services` for which the client, or without one a newcomer, could use some code. The
 * newest few mostly settle it.
 */
export async function servicesWithCodes(
  reader: Tx,
  clientId: string | null,
  services: string[],
): Promise<string[]> {
  const among = clientId ? usesThatStay(clientId) : {};
  let without = services;
  for (let skip = 0, take = PAGE_SIZE; without.length > 0; skip += take, take *= 4) {
    const orderBy = { id: "desc" } as const;
    const codes = await reader.discountCode.findMany({ where: inForce(), orderBy, skip, take });
    const reached = await limitsReached(reader, codes, clientId, among);
    const usable = codes.filter(({ id }) => !reached.has(id));
    without = without.filter((service) => !usable.some((code) => coversService(code, service)));
    if (codes.length < take) break;
  }
  return services.filter((service) => !without.includes(service));
}

/** Finds a code as it was typed. Only a client that has used it is told why it is refused. */
export async function usableCode(
  reader: Tx,
  typed: string,
  { clientId, service }: { clientId: string; service: string },
): Promise<DiscountCode> {
  const where = { code: canonicalCode(typed), ...inForce() };
  const codes = await reader.discountCode.findMany({ where });
  const reached = await limitsReached(reader, codes, clientId, usesThatStay(clientId));
  const code = codes.find((row) => coversService(row, service));
  if (code && !reached.has(code.id)) return code;
  throw new CodeRefusal(
    code && reached.get(code.id) === "client"
      ? "Your account has already used that code as often as it allows."
      : "It may be mistyped, out of date, used up or for another service.",
  );
}
