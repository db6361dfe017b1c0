import { now } from "~/platform/clock";
import { type StaffRole, transact } from "~/platform/db/client.server";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { auditAccount } from "./audit.server";
import { assertNoLockout, type Departure, findUser } from "./lockout.server";
import { staffChanged } from "./staff.server";

/** For somebody on the staff. Null takes them off it, and leaves their account as a client's. */
export async function setStaffRole(
  { actor, userId, handOver }: Departure,
  role: StaffRole | null,
): Promise<void> {
  authorize(actor, "users.manage");
  return transact(async (tx) => {
    const user = await findUser(tx, userId);
    if (user.staffRole === role) return;
    if (!user.staffRole) throw new DomainError("That person is no longer on the staff.");
    await assertNoLockout(tx, actor, user);
    await handOver?.(tx);
    await tx.user.update({ where: { id: userId }, data: { staffRole: role, updatedAt: now() } });
    await staffChanged(tx, userId);
    await auditAccount(tx, {
      actor,
      action: "user.role_changed",
      summary: role ? "Changed a staff role" : "Removed somebody from the staff",
      userId,
      before: { staffRole: user.staffRole },
      after: { staffRole: role },
    });
  });
}
