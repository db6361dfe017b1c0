/**
 * A search for rare words would read a whole table. These filters go beside `everyWordIn`, which
 * still decides what matches, and confine it to the rows that an index says can. Common words get
 * no shortlist, and need none: their page fills before much has been read.
 */
import { db, Prisma } from "~/platform/db/client.server";
import type { SearchIndex } from "~/platform/db/search-indexes";
import { holdsWordSql } from "~/platform/db/text-search.server";
import { foldText } from "~/platform/fold-text";
import { indexTable } from "./indexing.server";
import { everyWordIn, personPlaces, searchWords } from "./words";

const MAX_IDS = 1000;

/** Null when the word is too common or too short to narrow anything. */
type Candidates = Promise<string[] | null>;

function ifFew(rows: { id: string }[]): string[] | null {
  return rows.length > MAX_IDS ? null : rows.map(({ id }) => id);
}

/** The records that hold every run of three letters in the word, and those not yet indexed. */
async function recordsWith(index: SearchIndex, word: string): Candidates {
  const letters = [...foldText(word)];
  if (letters.length < 3) return null;
  const trigrams = letters.slice(2).map((_, start) => letters.slice(start, start + 3).join(""));
  const query = trigrams.map((trigram) => `"${trigram}"`).join(" ");
  const table = indexTable(index);
  const id = Prisma.raw(
    index === "audit"
      ? "CAST(search_audit.rowid AS TEXT)"
      : `(SELECT recordId FROM SearchKey WHERE id = search_${index}.rowid)`,
  );
  return ifFew(
    await db.$queryRaw<{ id: string }[]>`
      SELECT recordId AS id FROM SearchBacklog WHERE list = ${index}
      UNION ALL SELECT ${id} FROM ${table} WHERE ${table} MATCH ${query}
      LIMIT ${MAX_IDS + 1}`,
  );
}

interface Among {
  in: string[];
}

/** Prisma writes an empty list as `1=0`, and SQLite uses no index for an OR that holds one. */
function among(ids: string[]): Among {
  return { in: ids.length > 0 ? ids : [""] };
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
export function shortlist(index: SearchIndex, search: string): Promise<{ id: Among } | undefined> {
  return byRareWord(search, async (word) => {
    const ids = await recordsWith(index, word);
    return ids && { id: { in: ids } };
  });
}

/** Only companies have a name, and reading all of those costs less than keeping trigrams would. */
async function companiesWith(word: string): Candidates {
  const { sql, args } = holdsWordSql("name", word);
  return ifFew(
    await db.$queryRaw<{ id: string }[]>`
      SELECT id FROM Client WHERE name > '' AND ${Prisma.sql(sql.split("?"), ...args)}
      LIMIT ${MAX_IDS + 1}`,
  );
}

/** The filter for the users whom a search names. */
export async function matchingPeople(search: string): Promise<Prisma.UserWhereInput> {
  const few = await byRareWord(search, async (word) => {
    const ids = await recordsWith("user", word);
    const clientIds = ids && (await companiesWith(word));
    return clientIds && { OR: [{ id: among(ids) }, { clientId: among(clientIds) }] };
  });
  return { ...few, ...everyWordIn(search, personPlaces) };
}

async function clientsNamedBy(search: string): Candidates {
  const where = await matchingPeople(search);
  const people = await db.user.findMany({ where, select: { clientId: true }, take: MAX_IDS + 1 });
  return ifFew(people.map(({ clientId }) => ({ id: clientId })));
}

export type OfClients = { clientId: Among } | { client: Prisma.ClientWhereInput };

/** Looks the clients up first, so that an index finds their rows in place of a join over all. */
export async function ofClients(search: string): Promise<OfClients> {
  const ids = await clientsNamedBy(search);
  if (ids) return { clientId: among(ids) };
  return { client: { people: { some: everyWordIn(search, personPlaces) } } };
}

/** For a list that is searched by its own text and by its client's people. */
export function shortlistWithClients(
  index: SearchIndex,
  search: string,
): Promise<{ OR: ({ id: Among } | { clientId: Among })[] } | undefined> {
  return byRareWord(search, async (word) => {
    const ids = await recordsWith(index, word);
    const clientIds = ids && (await clientsNamedBy(word));
    return clientIds && { OR: [{ id: among(ids) }, { clientId: among(clientIds) }] };
  });
}

/** For quotes, which are searched by their lines, their client's people and their lead. */
export function shortlistQuotes(search: string): Promise<Prisma.QuoteWhereInput | undefined> {
  return byRareWord(search, async (word) => {
    const lineIds = await recordsWith("line", word);
    const leadIds = lineIds && (await recordsWith("lead", word));
    const clientIds = leadIds && (await clientsNamedBy(word));
    if (!clientIds) return null;
    const orderIds = ifFew(
      await db.$queryRaw<{ id: string }[]>`
        SELECT orderId AS id FROM OrderLine WHERE id IN (${Prisma.join(among(lineIds).in)})
        UNION ALL SELECT orderId FROM Quote WHERE leadId IN (${Prisma.join(among(leadIds).in)})
        UNION ALL SELECT id FROM "Order"
          WHERE clientId IN (${Prisma.join(among(clientIds).in)}) AND status = 'draft'
        LIMIT ${MAX_IDS + 1}`,
    );
    return orderIds && { orderId: among(orderIds) };
  });
}

/** The filter for the clients that a search names, by their own name or by one of their people. */
export async function matchingClients(search: string): Promise<Prisma.ClientWhereInput> {
  if (searchWords(search).length === 0) return {};
  const named = await ofClients(search);
  return "client" in named ? named.client : { id: named.clientId };
}
