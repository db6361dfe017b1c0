import type { Prisma } from "~/platform/db/client.server";
import { PERSON_FIELDS } from "~/platform/db/search-indexes";
import { canonicalAddress } from "~/platform/email-address";
import { foldText } from "~/platform/fold-text";

const MAX_WORDS = 6;

/** Spaces part words, and so does the dash in Jean-Luc, who may be on file as Jean Luc. */
function partsOf(typed: string): string[] {
  const address = canonicalAddress(typed);
  return address ? [address] : typed.split(/(?<=\p{L})[\p{Pd},/](?=\p{L})/u);
}

/** A word that is all punctuation, like the & of "Smith & Sons", counts only if all are so. */
export function searchWords(search: string): string[] {
  const parts = search.split(/\s+/).filter(Boolean).flatMap(partsOf);
  const words = parts.filter(foldText);
  return (words.length > 0 ? words : parts).slice(0, MAX_WORDS);
}

/** What the database's `contains` would say of a label that is not stored in it. */
export function holdsWord(label: string, word: string): boolean {
  const folded = foldText(word);
  return folded ? foldText(label).includes(folded) : label.includes(word);
}

/** A filter for a search box: every word must be in one of the places that `placesFor` lists. */
export function everyWordIn<Where>(
  search: string,
  placesFor: (text: { contains: string }) => Where[],
): { AND: { OR: Where[] }[] } {
  return { AND: searchWords(search).map((contains) => ({ OR: placesFor({ contains }) })) };
}

/** Where a search finds a person: by their own details, and by the name of their company. */
export function personPlaces(text: { contains: string }): Prisma.UserWhereInput[] {
  return [...PERSON_FIELDS.map((field) => ({ [field]: text })), { client: { name: text } }];
}
