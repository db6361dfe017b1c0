import { db, type User } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { survivorOf } from "../accounts/merged-clients.server";
import { fullName } from "../basics/format";
import { PAGE_SIZE } from "../basics/paging";
import { idsOf } from "../catalog/services";
import { CAN_ATTEND } from "../scheduling/attendees.server";
import { matchingClients } from "../search/shortlist.server";
import { everyWordIn, personPlaces } from "../search/words";
import { LISTED_CLIENTS } from "./list.server";

const MAX_CHOICES = 6;

const PEOPLE = { all: { anonymisedAt: null }, attendees: CAN_ATTEND };

export interface ClientOption {
  /** What the field `client` takes: a client's id, or a person's address. */
  value: string;
  clientId: string;
  label: string;
  note: string;
}

export interface ClientChoices {
  search: string;
  options: ClientOption[];
  /** The option that starts chosen, when only one can be meant. */
  chosen: string | null;
  hasMore: boolean;
  areRecent: boolean;
}

export interface ChoiceQuery {
  search: string;
  /** The client that a link has named, for as long as nothing is searched for. */
  clientId?: string | null;
  /** Offers a company's people too, for something that is done for one of them. */
  withPeople?: keyof typeof PEOPLE;
  exceptId?: string;
  /** Offered in place of the newest. */
  recentIds?: string[];
}

/** A client of one needs no option for its person. */
async function peopleAt(
  clientIds: string[],
  search: string,
  kind: keyof typeof PEOPLE,
): Promise<User[]> {
  const counts = await db.user.groupBy({
    by: "clientId",
    where: { ...PEOPLE.all, clientId: { in: clientIds } },
    _count: true,
  });
  const companyIds = counts.filter(({ _count }) => _count > 1).map(({ clientId }) => clientId);
  if (companyIds.length === 0) return [];
  return db.user.findMany({
    where: { ...PEOPLE[kind], clientId: { in: companyIds }, ...everyWordIn(search, personPlaces) },
    orderBy: { createdAt: "asc" },
    take: PAGE_SIZE,
  });
}

/** What a picker offers: the matches, or the client that was named, or else the newest few. */
export async function clientChoices(actor: Principal, query: ChoiceQuery): Promise<ClientChoices> {
  authorize(actor, "clients.read");
  const { search, clientId, exceptId, recentIds = [] } = query;
  const areRecent = !search && !clientId && recentIds.length > 0;
  let wanted = LISTED_CLIENTS;
  if (search) wanted = await matchingClients(search);
  else if (clientId) wanted = { id: await survivorOf(db, clientId) };
  else if (areRecent) wanted = { id: { in: recentIds.slice(0, MAX_CHOICES) } };

  const rows = await db.client.findMany({
    where: { closedAt: null, ...wanted, NOT: { id: exceptId ?? "" } },
    orderBy: { createdAt: "desc" },
    take: MAX_CHOICES + 1,
    ...CLIENT_COLUMNS,
  });
  const clients = rows.slice(0, MAX_CHOICES).map(labelClient);
  const people = query.withPeople ? await peopleAt(idsOf(clients), search, query.withPeople) : [];

  const options = clients.flatMap(({ id, name, email }) => {
    const own = people.filter((person) => person.clientId === id);
    return [
      {
        value: id,
        clientId: id,
        label: name,
        note: own.length > 0 ? "For nobody in particular" : email,
      },
      ...own.map((person) => ({
        value: person.email,
        clientId: id,
        label: `${name}: ${fullName(person)}`,
        note: person.email,
      })),
    ];
  });
  const isMeant = clients.length === 1 && Boolean(search || clientId);
  const chosen = isMeant ? options[search && people.length === 1 ? 1 : 0] : undefined;
  return {
    search,
    options,
    chosen: chosen?.value ?? null,
    areRecent,
    hasMore: rows.length > MAX_CHOICES,
  };
}

export async function anyClientHasRates(actor: Principal): Promise<boolean> {
  authorize(actor, "clients.read");
  return (await db.clientRate.findFirst({ where: { client: { closedAt: null } } })) !== null;
}
