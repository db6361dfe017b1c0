/** `Idempotency-Key`: a request that is sent again acts once, and gets the first answer. */
import { DAY_MS, fromNow, now } from "~/platform/clock";
import { db, Prisma } from "~/platform/db/client.server";
import { withLock } from "~/platform/locks.server";
import { hashToken, randomToken } from "~/platform/secrets.server";
import type { ApiKey } from "../access/principal";
import { wasSubmitted } from "../submissions/once.server";
import { Problem } from "./problem";
import type { ApiRecord } from "./read.server";

export const MAX_KEY_LENGTH = 255;

/** No longer than `transactOnce` remembers. */
const KEPT_MS = DAY_MS;

interface KeyedRequest {
  actor: ApiKey;
  idempotencyKey: string;
  path: string;
  /** Already checked against its schema, which bounds its depth and orders its fields. */
  body: unknown;
}

/**
 * The operation's own transaction records that it has acted. So if the server stops before the
 * answer is stored, the repeat finds the same record and makes no other.
 */
export function answerOnce(
  { actor, idempotencyKey, path, body }: KeyedRequest,
  act: (actor: ApiKey) => Promise<ApiRecord>,
): Promise<{ record: ApiRecord; isRepeat: boolean }> {
  const key = hashToken(JSON.stringify([actor.id, idempotencyKey]));
  const content = hashToken(JSON.stringify([path, body]));

  return withLock(`api-request:${key}`, async () => {
    const earlier = await db.apiRequest.findUnique({
      where: { key, createdAt: { gt: fromNow(-KEPT_MS) } },
    });
    const isRepeat =
      earlier !== null && (await wasSubmitted({ ...actor, submissionKey: earlier.submissionKey }));
    if (isRepeat && earlier.content !== content) {
      throw new Problem(422, "This Idempotency-Key has been used for a different request.");
    }
    if (isRepeat && earlier.answer) {
      return { record: earlier.answer as Prisma.JsonObject & ApiRecord, isRepeat };
    }

    const submissionKey = isRepeat ? earlier.submissionKey : randomToken();
    if (!isRepeat) {
      const row = { content, submissionKey, answer: Prisma.DbNull, createdAt: now() };
      await db.apiRequest.upsert({ where: { key }, create: { key, ...row }, update: row });
    }
    const record = await act({ ...actor, submissionKey });
    await db.apiRequest.updateMany({ where: { key }, data: { answer: { ...record } } });
    return { record, isRepeat };
  });
}

export async function forgetOldRequests(): Promise<void> {
  await db.apiRequest.deleteMany({ where: { createdAt: { lte: fromNow(-KEPT_MS) } } });
}
