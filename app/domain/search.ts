const MAX_WORDS = 6;

/** SQLite ignores case in ASCII only, so other letters are tried in each usual case. */
function spellings(word: string): string[] {
  if (/^\p{ASCII}*$/u.test(word)) return [word];
  const lower = word.toLowerCase();
  const capitalised = lower.replace(/^./u, (first) => first.toUpperCase());
  return [...new Set([word, lower, capitalised, word.toUpperCase()])];
}

export function searchWords(search: string): string[] {
  return search.split(/\s+/).filter(Boolean).slice(0, MAX_WORDS);
}

/** A filter for a search box: every word must be in one of the places that `placesFor` lists. */
export function everyWordIn<Where>(
  search: string,
  placesFor: (text: { contains: string }) => Where[],
): { AND: { OR: Where[] }[] } {
  return {
    AND: searchWords(search).map((word) => ({
      OR: spellings(word).flatMap((contains) => placesFor({ contains })),
    })),
  };
}

/** Where a search finds a person. */
export function personPlaces(text: { contains: string }): Record<string, typeof text>[] {
  return [{ email: text }, { firstName: text }, { lastName: text }, { company: text }];
}
