import { DAY_MS, fromNow, now } from "~/platform/clock";
import { db, transact, type Tx } from "~/platform/db/client.server";
import { withLock } from "~/platform/locks.server";
import type { Principal } from "../access/principal";

type Storable =
  | string
  | number
  | boolean
  | null
  | undefined
  | Storable[]
  | { [key: string]: Storable };

/**
 * A transaction that acts once for a form sent twice: the repeat gets the first one's result.
 * Use it wherever a form creates money, minutes or messages, and only once for each form.
 */
export function transactOnce<Result extends Storable>(
  actor: Principal,
  work: (tx: Tx) => Promise<Result>,
): Promise<Result> {
  const key = actor.submissionKey;
  if (!key) return transact(work);

  return transact(async (tx) => {
    const earlier = await tx.formSubmission.findUnique({ where: { key } });
    if (earlier) return (earlier.result as { value: Result }).value;

    const value = await work(tx);
    const result = JSON.parse(JSON.stringify({ value }));
    await tx.formSubmission.create({ data: { key, result, createdAt: now() } });
    return value;
  });
}

/** Whether `transactOnce` has acted on this form, for what has to happen before that transaction. */
export async function wasSubmitted({ submissionKey: key }: Principal): Promise<boolean> {
  return key !== undefined && (await db.formSubmission.count({ where: { key } })) > 0;
}

/** What `transactOnce` returned for this form, if it has acted on it. */
export async function earlierResult({ submissionKey: key }: Principal): Promise<Storable> {
  const earlier = key ? await db.formSubmission.findUnique({ where: { key } }) : null;
  return (earlier?.result as { value: Storable } | undefined)?.value;
}

/**
 * As `transactOnce`, for work that takes several transactions. Its result is kept after the last of
 * them, so the work must be safe to run again after a crash.
 */
export function actOnce<Result extends Storable>(
  actor: Principal,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!actor.submissionKey) return work();

  return withLock(`form:${actor.submissionKey}`, async () => {
    if (await wasSubmitted(actor)) return (await earlierResult(actor)) as Result;
    const result = await work();
    return transactOnce(actor, async () => result);
  });
}

export async function forgetOldSubmissions(): Promise<void> {
  await db.formSubmission.deleteMany({ where: { createdAt: { lt: fromNow(-DAY_MS) } } });
}
