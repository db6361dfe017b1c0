import { isDeepStrictEqual } from "node:util";
import { DAY_SECONDS } from "./account";
import { ApiError, type Reply } from "./errors";

const MAX_KEY_LENGTH = 255;

export class IdempotencyKeys {
  readonly #firstUses = new Map<string, { request: object; reply: Reply; at: number }>();

  /** Replays the first reply under `key`. If `work` throws, the key stays unused. */
  once(key: string, request: object, now: number, work: () => Reply): Reply {
    if (key.length > MAX_KEY_LENGTH) {
      throw new ApiError(`An idempotency key can have at most ${MAX_KEY_LENGTH} characters.`);
    }
    const first = this.#firstUses.get(key);
    // Pruning at the earliest moment Stripe may exposes callers that rely on an old key.
    if (!first || now - first.at > DAY_SECONDS) {
      const reply = work();
      this.#firstUses.set(key, { request, reply, at: now });
      return reply;
    }
    if (!isDeepStrictEqual(first.request, request)) {
      throw new ApiError(`The idempotency key '${key}' was first used with other parameters.`, {
        type: "idempotency_error",
      });
    }
    return { ...first.reply, replayed: true };
  }
}
