import type { Tx, User } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { DomainError, found } from "../basics/errors";
import { isFixedAdmin } from "./admins.server";
import { ACTIVE_OWNERS } from "./staff.server";

export interface UserChange {
  actor: Principal;
  userId: string;
}

/** A change by which somebody may stop taking sessions. */
export interface Departure extends UserChange {
  /** Passes on their work. It runs in the change's transaction, once the change is allowed. */
  handOver?: (tx: Tx) => Promise<void>;
}

/** A user who has not been deleted. */
export async function findUser(reader: Tx, userId: string): Promise<User> {
  return found(await reader.user.findUnique({ where: { id: userId, anonymisedAt: null } }), "user");
}

/** Throws if disabling, demoting or deleting this user would lock an admin out. */
export async function assertNoLockout(tx: Tx, actor: Principal, user: User): Promise<void> {
  if (user.id === actor.id) throw new DomainError("You cannot lock yourself out.");
  if (isFixedAdmin(user.email)) {
    throw new DomainError("This admin is listed in ADMIN_EMAILS. Take the address off it first.");
  }
  // Two admins may try to remove each other at the same moment.
  const otherAdmins = { ...ACTIVE_OWNERS, id: { not: user.id } };
  if (user.staffRole === "owner" && (await tx.user.count({ where: otherAdmins })) === 0) {
    throw new DomainError("The last admin cannot be removed.");
  }
}
