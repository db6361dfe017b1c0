import type { Prisma, Tx, User } from "~/platform/db/client.server";
import { DomainError } from "../basics/errors";

const LAST_MANAGER = "This is the team's last manager. Make somebody else a manager first.";

/** The client's other people, without those who have been removed. */
export function teammatesOf({ id, clientId }: User): Prisma.UserWhereInput {
  return { clientId, id: { not: id }, anonymisedAt: null };
}

/** Whether the client would be left with no manager who can sign in. */
export async function isLastManager(reader: Tx, user: User): Promise<boolean> {
  if (user.clientRole !== "manager") return false;
  const where = { ...teammatesOf(user), clientRole: "manager", isDisabled: false } as const;
  return (await reader.user.count({ where })) === 0;
}

export async function assertNotLastManager(tx: Tx, user: User): Promise<void> {
  if (await isLastManager(tx, user)) throw new DomainError(LAST_MANAGER);
}

/** A whole client can be shut out, its manager last. A client of one always can. */
export async function assertLeavesNobodyUnmanaged(tx: Tx, user: User): Promise<void> {
  const where = { ...teammatesOf(user), isDisabled: false };
  if (await tx.user.count({ where })) await assertNotLastManager(tx, user);
}
