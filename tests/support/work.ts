import { asStaff, type Principal, SYSTEM } from "~/domain/access/principal";
import { businessDate } from "~/domain/settings/books.server";
import { correctWork } from "~/domain/work/correct.server";
import { addWork, type NewWork, type SavedWork, type WorkFields } from "~/domain/work/enter.server";
import { fieldsOf, findEntry } from "~/domain/work/entry.server";
import {
  type coverUnbilled,
  previewSettlement,
  type writeOffUnbilled,
} from "~/domain/work/settle.server";
import { db, type User } from "~/platform/db/client.server";

/** Work as the timesheet enters it. */
export function entry(fields: Partial<WorkFields> = {}): WorkFields {
  return {
    service: "web-development",
    projectId: null,
    date: businessDate(),
    minutes: 60,
    note: null,
    isNotCharged: false,
    ...fields,
  };
}

export function work(staff: User, client: User, fields: Partial<NewWork> = {}): Promise<SavedWork> {
  return addWork({ actor: asStaff(staff), client: client.clientId, ...entry(), ...fields });
}

/** Changes some fields of an entry, and leaves the others as they are. */
export async function change(
  actor: Principal,
  entryId: string,
  fields: Partial<WorkFields>,
): Promise<SavedWork> {
  const before = fieldsOf(await findEntry(db, { actor: SYSTEM, entryId }));
  return correctWork({ actor, entryId, ...before, ...fields });
}

export async function settle(
  way: typeof coverUnbilled | typeof writeOffUnbilled,
  { clientId }: User,
  entryId?: string,
): Promise<unknown> {
  const choice = { actor: SYSTEM, clientId, entryId };
  return way({ ...choice, seenMinutes: (await previewSettlement(choice)).minutes });
}
