import { balanceServiceIds, serviceName } from "../catalog/store.server";
import { type OfClients, ofClients } from "../search/shortlist.server";
import { holdsWord, searchWords } from "../search/words";

type Place = { service: { in: string[] } } | OfClients;

async function placesOf(word: string): Promise<Place[]> {
  const services = balanceServiceIds().filter((id) => holdsWord(serviceName(id), word));
  const byClient = await ofClients(word);
  return services.length > 0 ? [{ service: { in: services } }, byClient] : [byClient];
}

/** Finds sessions or lots by client or service. */
export async function matchingPurses(search: string): Promise<{ AND: { OR: Place[] }[] }> {
  const places = await Promise.all(searchWords(search).map(placesOf));
  return { AND: places.map((OR) => ({ OR })) };
}
