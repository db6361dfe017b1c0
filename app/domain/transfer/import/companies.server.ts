/** Which client each new person of a file belongs to, and in what role. */
import type { ClientRole, Tx } from "~/platform/db/client.server";
import type { BillingDetails } from "../../accounts/schemas";
import { COLUMN_LABELS } from "./columns";
import { filled } from "./findings";
import type { ImportedPerson } from "./person";
import type { Account } from "./plan.server";
import type { ClientFile } from "./read-file.server";

export interface PlannedClient extends BillingDetails {
  /** Null for a client that goes by its manager's name. */
  name: string | null;
  /** Set if the client is already here. */
  existingId: string | null;
}

export interface Placement {
  /** One object for all who share the client. */
  client: PlannedClient;
  role: ClientRole;
  /** The person with whom a new client begins, and whose id it gets. */
  isFounder: boolean;
}

export interface Placements {
  /** By address, for those who have no account yet. */
  places: Map<string, Placement>;
  /** By address, what the admin should know before importing. */
  notes: Map<string, string[]>;
}

interface Group {
  name: string | null;
  people: ImportedPerson[];
}

const BILLING = ["billingName", "billingAddress", "billingTaxId"] as const;

function nameKey(name: string | null): string {
  return name?.toLowerCase() ?? "";
}

function groupKey({ clientKey, email }: ImportedPerson, name: string | null): string {
  if (clientKey) return `id ${clientKey}`;
  return name ? `name ${nameKey(name)}` : `own ${email}`;
}

/** Clients that this product exported stay together without being asked to. */
function groupsIn({ people, groupsByCompany }: ClientFile): Group[] {
  const groups = new Map<string, Group>();
  for (const person of people.values()) {
    const company = groupsByCompany ? filled(person.company ?? "") : "";
    const name = person.clientName ?? (company || null);
    const key = groupKey(person, name);
    const group = groups.get(key) ?? { name, people: [] };
    group.people.push(person);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/**
 * Anyone can give their company any name, so a name alone lets nobody in. The file must also list
 * one of that client's people, whose address has been confirmed.
 */
function existingClient({ name, people }: Group, accounts: Map<string, Account>): string | null {
  const known = people.flatMap(({ email }) => accounts.get(email) ?? []);
  return (
    known.find((account) => account.isVerified && nameKey(account.clientName) === nameKey(name))
      ?.clientId ?? null
  );
}

function founderAmong(people: ImportedPerson[]): ImportedPerson | undefined {
  return (
    people.find(({ clientRole }) => clientRole === "manager") ??
    people.find(({ isDisabled }) => !isDisabled) ??
    people[0]
  );
}

function billingOfAll(people: ImportedPerson[]): BillingDetails {
  const first = (detail: keyof BillingDetails): string | null =>
    people.find((person) => person[detail])?.[detail] ?? null;
  return {
    billingName: first("billingName"),
    billingAddress: first("billingAddress"),
    billingTaxId: first("billingTaxId"),
  };
}

function notesOnPlace(
  person: ImportedPerson,
  { client, isFounder }: Placement,
  takenNames: Set<string>,
): string[] {
  if (client.existingId) return [];
  const differing = BILLING.filter((detail) => person[detail] && person[detail] !== client[detail]);
  const isNamesake = isFounder && takenNames.has(nameKey(client.name));
  return [
    ...differing.map(
      (detail) => `${COLUMN_LABELS[detail]} differs from a colleague's earlier row, which is used`,
    ),
    ...(isNamesake
      ? [
          `Another client is already named ${client.name}. If it is the same one, merge them afterwards`,
        ]
      : []),
  ];
}

async function companyNames(reader: Tx): Promise<Set<string>> {
  const companies = await reader.client.findMany({
    where: { name: { not: null } },
    select: { name: true },
  });
  return new Set(companies.map(({ name }) => nameKey(name)));
}

/** Nobody who has an account is moved, and an address that one has given up gets no new one. */
export async function placePeople(
  reader: Tx,
  file: ClientFile,
  accounts: Map<string, Account>,
  givenUp: Set<string>,
): Promise<Placements> {
  const { places, notes }: Placements = { places: new Map(), notes: new Map() };
  const groups = groupsIn(file);
  const takenNames = groups.some(({ name }) => name)
    ? await companyNames(reader)
    : new Set<string>();

  for (const group of groups) {
    const newcomers = group.people.filter(
      ({ email }) => !accounts.has(email) && !givenUp.has(email),
    );
    const existingId = existingClient(group, accounts);
    const client = { name: group.name, existingId, ...billingOfAll(newcomers) };
    const founder = existingId ? undefined : founderAmong(newcomers);

    for (const person of group.people) {
      const account = accounts.get(person.email);
      if (givenUp.has(person.email)) {
        notes.set(person.email, [
          "This person was removed or has changed their address, so the row adds nothing. Use their new address, or add them under Users first",
        ]);
      } else if (!account) {
        const isFounder = person === founder;
        const place: Placement = {
          client,
          isFounder,
          role: isFounder ? "manager" : (person.clientRole ?? "member"),
        };
        places.set(person.email, place);
        notes.set(person.email, notesOnPlace(person, place, takenNames));
      } else if (account.clientId !== existingId && (group.name || group.people.length > 1)) {
        notes.set(person.email, [
          `This account stays where it is. To put it with ${group.name ?? "its colleagues"}, merge the clients afterwards`,
        ]);
      }
    }
  }
  return { places, notes };
}
