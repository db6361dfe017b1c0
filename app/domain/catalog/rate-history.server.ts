import type { Tx } from "~/platform/db/client.server";
import { businessDate } from "../settings/books.server";
import { readDeal } from "./deal.server";

interface RateOf {
  /** Null for the list rate. */
  clientId: string | null;
  service: string;
}

/** A rate at which no work was ever done was no rate: replacing it holds for earlier days too. */
export async function rememberRate(
  tx: Tx,
  { clientId, service, rateCents }: RateOf & { rateCents: number | null },
): Promise<void> {
  const wasUsed = await tx.consultingSession.findFirst({
    where: {
      clientId: clientId ?? undefined,
      service,
      status: "completed",
      kind: { not: "imported" },
      isTest: false,
    },
    select: { id: true },
  });
  if (!wasUsed) return;
  await tx.formerRate.create({ data: { clientId, service, rateCents, endedOn: businessDate() } });
}

/** What an hour cost a client on a day: its own rate then, or else the list's. */
export async function rateOn(
  reader: Tx,
  { clientId, service }: { clientId: string; service: string },
  date: string,
): Promise<number> {
  const formerRate = (of: string | null): Promise<{ rateCents: number | null } | null> =>
    reader.formerRate.findFirst({
      where: { clientId: of, service, endedOn: { gt: date } },
      orderBy: { id: "asc" },
    });

  const former = await formerRate(clientId);
  const own = former ? former.rateCents : (await readDeal(reader, clientId)).rates[service];
  if (own != null) return own;
  const list = await reader.service.findUniqueOrThrow({ where: { id: service } });
  return (await formerRate(null))?.rateCents ?? list.rateCents;
}
