import { now } from "~/platform/clock";
import { db, type StaffRole, transact } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { ROLE_NAMES } from "../access/role-names";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { type Paged, paginate } from "../basics/paging";
import { type AccountRecord, auditAccount } from "./audit.server";
import { userRow, type UserRow } from "./list-users.server";
import { assertNoLockout, type Departure, findUser } from "./lockout.server";
import { staffChanged } from "./staff-changed.server";
import { ALL_STAFF } from "./staff.server";

export type StaffRow = UserRow & { hasTwoFactor: boolean; isViewer: boolean };

export async function listStaff(actor: Principal, page: number): Promise<Paged<StaffRow>> {
  authorize(actor, "users.manage");
  const where = ALL_STAFF;
  return paginate(page, await db.user.count({ where }), async (window) => {
    const users = await db.user.findMany({
      where,
      include: { twoFactor: { select: { enabledAt: true } } },
      orderBy: { createdAt: "asc" },
      ...window,
    });
    return users.map((user) => ({
      ...userRow(user, actor),
      hasTwoFactor: Boolean(user.twoFactor?.enabledAt),
      isViewer: user.id === actor.id,
    }));
  });
}

function describeChange(
  from: StaffRole,
  to: StaffRole | null,
): Omit<AccountRecord, "actor" | "userId"> {
  if (from === "owner" && !to) {
    return {
      action: "user.admin_removed",
      summary: "Removed admin privileges",
      before: { isAdmin: true },
      after: { isAdmin: false },
    };
  }
  return {
    action: "user.role_changed",
    summary: to ? "Changed a staff role" : "Removed somebody from the staff",
    before: { staffRole: ROLE_NAMES[from] },
    after: { staffRole: to && ROLE_NAMES[to] },
  };
}

/**
 * For somebody on the staff. Null takes them off it, and leaves their account as a client's.
 * With `onlyFrom`, somebody who has any other role is left as they are.
 */
export async function setStaffRole(
  { actor, userId, handOver }: Departure,
  role: StaffRole | null,
  { onlyFrom }: { onlyFrom?: StaffRole } = {},
): Promise<void> {
  authorize(actor, "users.manage");
  return transact(async (tx) => {
    const user = await findUser(tx, userId);
    if (user.staffRole === role || (onlyFrom && user.staffRole !== onlyFrom)) return;
    if (!user.staffRole) throw new DomainError("That person is no longer on the staff.");
    await assertNoLockout(tx, actor, user);
    await handOver?.(tx);
    await tx.user.update({ where: { id: userId }, data: { staffRole: role, updatedAt: now() } });
    await staffChanged(tx, userId);
    await auditAccount(tx, { actor, userId, ...describeChange(user.staffRole, role) });
  });
}
