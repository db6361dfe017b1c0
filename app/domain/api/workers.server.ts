/** A key is nobody, and work is always somebody's. */
import { db, type Tx, type User } from "~/platform/db/client.server";
import { canonicalAddress } from "~/platform/email-address";
import { can } from "../access/permissions";
import type { ApiKey } from "../access/principal";
import { DomainError } from "../basics/errors";
import { ACTIVE_WORKERS } from "../work/rules.server";

/** By their id or their address. */
export async function workerNamed(reader: Tx, reference: string): Promise<User> {
  const OR = [{ id: reference }, { email: canonicalAddress(reference) ?? reference }];
  const worker = await reader.user.findFirst({ where: { OR, ...ACTIVE_WORKERS } });
  if (worker) return worker;
  throw new DomainError(`${reference} is not a member of staff who can log time.`, {
    field: "staff",
  });
}

/** The one whom the key was made for, or else the only one there is. */
export async function ownWorker({ staffId }: ApiKey): Promise<User | undefined> {
  const workers = await db.user.findMany({ where: { id: staffId, ...ACTIVE_WORKERS }, take: 2 });
  return workers.length === 1 ? workers[0] : undefined;
}

export async function whyNoWorker(actor: ApiKey): Promise<DomainError> {
  if (!(await db.user.count({ where: ACTIVE_WORKERS }))) {
    return new DomainError("This site has no member of staff yet whose work this could be.", {
      field: "staff",
    });
  }
  if (can(actor, "work.oversee")) {
    return new DomainError("Say who did the work, with their id or email address.", {
      field: "staff",
    });
  }
  return new DomainError(
    "A consultant's key logs only one person's time, and this one names nobody. Ask an owner for a key that names a member of staff.",
    { code: "forbidden" },
  );
}
