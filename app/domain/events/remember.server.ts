import { db } from "~/platform/db/client.server";
import { type Env, env } from "~/platform/env.server";
import { typesOf } from "./types";

/** Any other event counts as a change to the books, so a new subject is safe until listed here. */
const BESIDE_THE_BOOKS = typesOf([
  "sign_in",
  "checkout",
  "calendar",
  "ticket",
  "lead",
  "mail",
  "flag",
]);

/**
 * Keeps sums that read a whole table until the books change, in whichever process, or until
 * `alsoDependsOn` returns something else.
 */
export function untilBooksChange<Sums>(
  read: () => Promise<Sums>,
  alsoDependsOn: () => unknown = () => null,
): () => Promise<Sums> {
  const remembered = new WeakMap<Env, { version: string; sums: Sums }>();
  return async () => {
    const newest = await db.event.findFirst({
      where: { type: { notIn: BESIDE_THE_BOOKS } },
      orderBy: { id: "desc" },
    });
    const version = JSON.stringify([newest, alsoDependsOn()]);
    const last = remembered.get(env());
    if (last?.version === version) return last.sums;
    const sums = await read();
    remembered.set(env(), { version, sums });
    return sums;
  };
}
