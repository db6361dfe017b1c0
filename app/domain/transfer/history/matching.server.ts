/** Guesses what a file's names stand for, and takes the owner's corrections. */
import { z } from "zod";
import { db, type User } from "~/platform/db/client.server";
import { canonicalAddress } from "~/platform/email-address";
import { foldText } from "~/platform/fold-text";
import { DomainError } from "../../basics/errors";
import { choiceField, optional } from "../../basics/fields";
import { fullName } from "../../basics/format";
import { idsOf } from "../../catalog/services";
import { activeServices } from "../../catalog/store.server";
import { DATE_ORDERS } from "../import/dates";
import { shortened } from "../import/findings";
import { loadDirectory, nameKey } from "./directory.server";
import { clientLabel, matchEach, type Matches, NOT_ON_STAFF, TASK_LEFT_OUT } from "./matches";
import type { HistoryFile } from "./read.server";
import type { Source } from "./sources";

const MAX_REFERENCE_LENGTH = 254;

/** Disabled staff too, since the work is from the past. */
export function listAllStaff(): Promise<User[]> {
  return db.user.findMany({
    where: { staffRole: { not: null }, anonymisedAt: null },
    orderBy: [{ firstName: "asc" }, { lastName: "asc" }],
  });
}

function only(ids: string[]): string | undefined {
  return ids.length === 1 ? ids[0] : undefined;
}

function guessPerson({ name, detail: email }: Source, staff: User[]): string | undefined {
  const byAddress = staff.filter((user) => user.email === canonicalAddress(email));
  const byName = staff.filter((user) => name && nameKey(fullName(user)) === nameKey(name));
  return only(idsOf(byAddress)) ?? only(idsOf(byName));
}

/** By its name, or else as the one service whose name holds the task's words or stands among them. */
function guessService({ name }: Source): string | undefined {
  const services = activeServices();
  const words = (text: string): string => ` ${foldText(text).replace(/\s+/g, " ")} `;
  const alike = services.filter(
    (service) =>
      words(service.name).includes(words(name)) || words(name).includes(words(service.name)),
  );
  const named = services.filter((service) => nameKey(service.name) === nameKey(name));
  return only(idsOf(named)) ?? only(idsOf(alike));
}

export async function guessMatches(file: HistoryFile): Promise<Matches> {
  const staff = await listAllStaff();
  const findClients = await loadDirectory();
  const soleWorker = file.people.length === 1 ? only(idsOf(staff)) : undefined;
  return {
    dateOrder: file.dateDoubt?.implied?.order ?? null,
    people: matchEach(file.people, (person) => guessPerson(person, staff) ?? soleWorker),
    clients: matchEach(file.clients, ({ name, detail }) => only(findClients(name || detail))),
    tasks: matchEach(file.tasks, guessService),
    otherTasks: only(idsOf(activeServices())) ?? null,
  };
}

/** The form also has `otherTasks`, and `personN`, `clientN` and `taskN` for each position N. */
export const matchesSchema = z
  .object({ dateOrder: optional(choiceField(DATE_ORDERS, "Choose a date order from the list")) })
  .passthrough();

/** Throws for the first field that names nothing here. One that is empty or missing is no match. */
export async function chosenMatches(
  file: HistoryFile,
  { dateOrder, ...fields }: z.infer<typeof matchesSchema>,
): Promise<Matches> {
  if (file.dateDoubt && !dateOrder) {
    const question = `Say whether the day or the month comes first in ${file.dateDoubt.example}`;
    throw new DomainError(question, { field: "dateOrder" });
  }
  const typed = (field: string): string => String(fields[field] ?? "").trim();

  function chosen(field: string, choices: string[], noun: string): string | null {
    const value = typed(field);
    if (!value || choices.includes(value)) return value || null;
    throw new DomainError(`Choose ${noun} from the list`, { field });
  }

  const findClients = await loadDirectory();
  function client(source: Source, index: number): string | undefined {
    const field = `client${index}`;
    const text = typed(field).slice(0, MAX_REFERENCE_LENGTH);
    const ids = findClients(text);
    if (!text || ids.length === 1) return ids[0];
    const cause =
      ids.length === 0
        ? `no client here is known as "${shortened(text)}". Add the client first, or empty the field`
        : `several clients are known as "${shortened(text)}". Type the email address`;
    throw new DomainError(`${shortened(clientLabel(source))}: ${cause}`, { field });
  }

  const staff = [...idsOf(await listAllStaff()), NOT_ON_STAFF];
  const services = [...idsOf(activeServices()), TASK_LEFT_OUT];
  return {
    dateOrder,
    people: matchEach(file.people, (_, index) => chosen(`person${index}`, staff, "a person")),
    clients: matchEach(file.clients, client),
    tasks: matchEach(file.tasks, (_, index) => chosen(`task${index}`, services, "a service")),
    otherTasks: chosen("otherTasks", services, "a service"),
  };
}
