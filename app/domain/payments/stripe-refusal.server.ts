import { db, transact } from "~/platform/db/client.server";
import { withoutSecrets } from "~/platform/log.server";
import { clearFlag, raiseFlag } from "../audit/flags.server";

const FLAG_KEY = "stripe-refusal";
const MAX_CAUSE_LENGTH = 500;

/** Stripe's own words, for admins only: they can describe the account's set-up. */
export function causeOf(refusal: Error): string {
  return withoutSecrets(refusal.message).slice(0, MAX_CAUSE_LENGTH);
}

/** A refusal will not pass by itself, so the admin is told, afresh each time that it happens. */
export function flagRefusal(refusal: Error): Promise<void> {
  return transact(async (tx) => {
    await clearFlag(tx, FLAG_KEY);
    await raiseFlag(tx, {
      key: FLAG_KEY,
      topic: "payment",
      message: `Stripe refused a request, so clients may be unable to pay. It said: ${causeOf(refusal)}`,
      path: "/admin/settings",
    });
  });
}

/** The last refusal, until a checkout has opened since or an admin has dealt with it. */
export async function standingRefusal(): Promise<string | null> {
  const flag = await db.flag.findUnique({ where: { key: FLAG_KEY, resolvedAt: null } });
  return flag?.message ?? null;
}

/** Looks first, so that an ordinary checkout does not wait for the write lock. */
export async function clearRefusal(): Promise<void> {
  if (await db.flag.count({ where: { key: FLAG_KEY } }))
    await transact((tx) => clearFlag(tx, FLAG_KEY));
}
