/** Finding a piece of work, and whether it can still change. */
import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { DomainError, found } from "../basics/errors";
import { formatDate } from "../basics/format";
import { isClosed } from "../settings/books.server";
import { readSettings, settings } from "../settings/store.server";
import { accountOf, WORK } from "./accounted.server";
import type { DatedWork } from "./allocate.server";
import type { WorkFields } from "./enter.server";
import type { Accounted } from "./fates";
import { assertMayChangeWorkOf } from "./rules.server";

export interface EntryStep {
  actor: Principal;
  entryId: string;
}

export interface WorkEntry {
  session: DatedWork;
  accounted: Accounted;
}

export function isDated<Session extends ConsultingSession>(
  session: Session,
): session is Session & DatedWork {
  return session.workedOn !== null && session.usedMinutes !== null;
}

export async function findEntry(reader: Tx, { actor, entryId }: EntryStep): Promise<WorkEntry> {
  const row = await reader.consultingSession.findUnique({ where: { id: entryId, ...WORK } });
  const session = found(row && isDated(row) ? row : null, "entry");
  assertMayChangeWorkOf(actor, session.staffId);
  return { session, accounted: await accountOf(reader, session) };
}

/** Why an entry cannot be changed, or null if it can. */
export function lockOn({ session, accounted }: WorkEntry, books = settings().books): string | null {
  if (accounted.invoiced > 0) {
    return session.billing === "afterwards"
      ? "This session has its own bill. Correct it in Session Management."
      : "This work is on an invoice. It can change once a credit note frees it, or it is taken off the draft.";
  }
  if (!books.closedThrough || !isClosed(session.workedOn, books)) return null;
  return `The books are closed through ${formatDate(books.closedThrough)}, so this work can no longer change.`;
}

export async function findOpenEntry(tx: Tx, step: EntryStep): Promise<WorkEntry> {
  const entry = await findEntry(tx, step);
  const lock = lockOn(entry, await readSettings(tx, "books"));
  if (lock) throw new DomainError(lock);
  return entry;
}

/** The entry as its form shows it. */
export function fieldsOf({ session }: WorkEntry): WorkFields & { client: string } {
  return {
    client: session.clientId,
    service: session.service,
    projectId: session.projectId,
    date: session.workedOn,
    minutes: session.usedMinutes,
    note: session.note,
    isNotCharged: session.isNotCharged,
  };
}
