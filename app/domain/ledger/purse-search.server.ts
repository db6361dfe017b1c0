import { db, type Prisma } from "~/platform/db/client.server";
import { SERVICE_IDS } from "../catalog/services";
import { everyWordIn, personPlaces, searchWords } from "../search";

/** Keeps a query well within SQLite's limit on parameters, however many words it has. */
const MAX_LISTED_CLIENTS = 100;

type Place =
  { service: { in: string[] } } | { userId: { in: string[] } } | { user: Prisma.UserWhereInput };

async function placesOf(word: string): Promise<Place[]> {
  const user = everyWordIn<Prisma.UserWhereInput>(word, personPlaces);
  const clients = await db.user.findMany({
    where: user,
    select: { id: true },
    take: MAX_LISTED_CLIENTS + 1,
  });
  const services = SERVICE_IDS.filter((id) => id.includes(word.toLowerCase()));
  const byClient =
    clients.length > MAX_LISTED_CLIENTS
      ? { user }
      : { userId: { in: clients.map(({ id }) => id) } };
  return services.length > 0 ? [{ service: { in: services } }, byClient] : [byClient];
}

/**
 * Finds sessions or lots by client or service. The clients are looked up first, which lets an
 * index find their rows in place of a join over every row.
 */
export async function matchingPurses(search: string): Promise<{ AND: { OR: Place[] }[] }> {
  const places = await Promise.all(searchWords(search).map(placesOf));
  return { AND: places.map((OR) => ({ OR })) };
}
