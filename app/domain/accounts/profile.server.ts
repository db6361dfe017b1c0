import { now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import type { Actor } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { found } from "../basics/errors";
import { findUser } from "./lockout.server";
import type { BillingDetails, Preferences } from "./schemas";

export type AccountDetails = Preferences & BillingDetails;

const DETAILS = {
  firstName: true,
  lastName: true,
  phone: true,
  company: true,
  timeZone: true,
  billingName: true,
  billingAddress: true,
  billingTaxId: true,
} as const;

export async function readAccountDetails(
  userId: string,
): Promise<AccountDetails & { email: string }> {
  const user = await db.user.findUnique({
    where: { id: userId, anonymisedAt: null },
    select: { ...DETAILS, email: true },
  });
  return found(user, "user");
}

function pick(details: Partial<AccountDetails>, names: (keyof AccountDetails)[]): object {
  return Object.fromEntries(names.map((name) => [name, details[name]]));
}

/** Documents already issued keep the details that they were issued with. */
export function updateAccountDetails(change: {
  actor: Actor;
  userId: string;
  details: Partial<AccountDetails>;
}): Promise<void> {
  const { actor, userId, details } = change;
  return transact(async (tx) => {
    const before = await findUser(tx, userId);
    const names = Object.keys(details) as (keyof AccountDetails)[];
    const changed = names.filter((name) => details[name] !== before[name]);
    if (changed.length === 0) return;

    await tx.user.update({ where: { id: userId }, data: { ...details, updatedAt: now() } });
    await recordAudit(tx, {
      actor,
      action: "user.updated",
      summary: "Changed account details",
      userId,
      subjectId: userId,
      before: pick(before, changed),
      after: pick(details, changed),
    });
  });
}
