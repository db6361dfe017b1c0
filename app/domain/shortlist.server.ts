/**
 * A search for rare words would read a whole table. These filters go beside `everyWordIn`, which
 * still decides what matches, and confine it to the rows that an index says can. Common words get
 * no shortlist, and need none: their page fills before much has been read.
 */
import { db, Prisma } from "~/platform/db/client.server";
import { everyWordIn, personPlaces, searchWords } from "./search";

const MAX_IDS = 1000;

type TextIndex = "ticket" | "lead" | "mail";

/** Null when the word is too common or too short to narrow anything. */
type Candidates<Id> = Promise<Id[] | null>;

function ifFew<Id>(rows: { id: Id }[]): Id[] | null {
  return rows.length > MAX_IDS ? null : rows.map(({ id }) => id);
}

async function peopleMatching(search: string): Candidates<string> {
  const where = everyWordIn(search, personPlaces);
  return ifFew(await db.user.findMany({ where, select: { id: true }, take: MAX_IDS + 1 }));
}

export type OfClients = { userId: Among<string> } | { user: Prisma.UserWhereInput };

/** Looks the clients up first, so that an index finds their rows in place of a join over all. */
export async function ofClients(search: string): Promise<OfClients> {
  const ids = await peopleMatching(search);
  return ids ? { userId: among(ids, "") } : { user: everyWordIn(search, personPlaces) };
}

/** The rows that hold every run of three letters in the word, if it has any. */
function rowsWith(index: TextIndex | "audit", word: string): Prisma.Sql | null {
  const letters = [...word];
  if (letters.length < 3 || word.includes("\0")) return null;
  const trigrams = letters.slice(2).map((_, start) => letters.slice(start, start + 3).join(""));
  const query = trigrams.map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(" ");
  const table = Prisma.raw(`search_${index}`);
  return Prisma.sql`SELECT rowid FROM ${table} WHERE ${table} MATCH ${query} LIMIT ${MAX_IDS + 1}`;
}

async function recordsWith(index: TextIndex, word: string): Candidates<string> {
  const rows = rowsWith(index, word);
  if (!rows) return null;
  return ifFew(
    await db.$queryRaw<
      { id: string }[]
    >`SELECT recordId AS id FROM SearchKey WHERE SearchKey.id IN (${rows})`,
  );
}

interface Among<Id> {
  in: Id[];
}

/** Prisma writes an empty list as `1=0`, and SQLite uses no index for an OR that holds one. */
export function among<Id>(ids: Id[], unusedId: Id): Among<Id> {
  return { in: ids.length > 0 ? ids : [unusedId] };
}

/** Tries the longest word first, as the likeliest to be rare. */
async function byRareWord<Where>(
  search: string,
  filterFor: (word: string) => Promise<Where | null>,
): Promise<Where | undefined> {
  for (const word of searchWords(search).sort((a, b) => b.length - a.length)) {
    const filter = await filterFor(word);
    if (filter) return filter;
  }
  return undefined;
}

/** For a list that is searched by its own text. */
export function shortlist(
  index: TextIndex,
  search: string,
): Promise<{ id: Among<string> } | undefined> {
  return byRareWord(search, async (word) => {
    const ids = await recordsWith(index, word);
    return ids && { id: { in: ids } };
  });
}

/** For a list that is searched by its own text and by its client. */
export function shortlistWithClients(
  index: TextIndex,
  search: string,
): Promise<{ OR: ({ id: Among<string> } | { userId: Among<string> })[] } | undefined> {
  return byRareWord(search, async (word) => {
    const ids = await recordsWith(index, word);
    const userIds = ids && (await peopleMatching(word));
    return userIds && { OR: [{ id: among(ids, "") }, { userId: among(userIds, "") }] };
  });
}

export function shortlistAuditEvents(search: string): Promise<{ id: Among<number> } | undefined> {
  return byRareWord(search, async (word) => {
    const rows = rowsWith("audit", word);
    const ids =
      rows &&
      ifFew(
        await db.$queryRaw<
          { id: bigint }[]
        >`SELECT rowid AS id FROM AuditEvent WHERE id IN (${rows})`,
      );
    return ids && { id: among(ids.map(Number), 0) };
  });
}
