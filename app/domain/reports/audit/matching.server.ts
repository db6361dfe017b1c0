/** The audit log's search. It is SQL because Prisma has no relation from an event to its client. */
import { Prisma } from "~/platform/db/client.server";
import { PERSON_FIELDS, SEARCH_INDEXES } from "~/platform/db/search-indexes";
import { holdsWordSql } from "~/platform/db/text-search.server";
import { ofClients, shortlist } from "../../search/shortlist.server";
import { searchWords } from "../../search/words";

function holds(field: string, word: string): Prisma.Sql {
  const { sql, args } = holdsWordSql(field, word);
  return Prisma.sql(sql.split("?"), ...args);
}

function everyWordInFields(fields: string[], search: string): Prisma.Sql {
  const conditions = searchWords(search).map((word) => {
    const places = fields.map((field) => holds(field, word));
    return Prisma.join(places, " OR ", "(", ")");
  });
  return Prisma.join(conditions, " AND ");
}

async function aboutPeople(search: string): Promise<Prisma.Sql> {
  const clients = await ofClients(search);
  if ("clientId" in clients) return Prisma.sql`clientId IN (${Prisma.join(clients.clientId.in)})`;
  const company = "(SELECT name FROM Client WHERE Client.id = User.clientId)";
  const isNamed = everyWordInFields([...PERSON_FIELDS, company], search);
  return Prisma.sql`EXISTS (SELECT 1 FROM User WHERE User.clientId = AuditEvent.clientId AND ${isNamed})`;
}

async function withWords(search: string): Promise<Prisma.Sql> {
  const hasWords = everyWordInFields(SEARCH_INDEXES.audit.fields, search);
  const few = await shortlist("audit", search);
  if (!few) return hasWords;
  // No event has the id 0, which keeps the list from being empty.
  return Prisma.sql`id IN (${Prisma.join([0, ...few.id.in.map(Number)])}) AND ${hasWords}`;
}

/** Events about the people that the search names, or whose summary or actor holds its words. */
export async function matchingEvents(search: string): Promise<Prisma.Sql> {
  if (searchWords(search).length === 0) return Prisma.sql`TRUE`;
  return Prisma.sql`(${await aboutPeople(search)} OR (${await withWords(search)}))`;
}
