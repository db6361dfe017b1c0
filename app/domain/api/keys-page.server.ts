import { db } from "~/platform/db/client.server";
import type { StaffRole } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { fullName } from "../basics/format";
import { type Paged, paginate } from "../basics/paging";
import { ACTIVE_WORKERS } from "../work/rules.server";
import { keyLabel } from "./keys.server";

export interface ListedKey {
  id: string;
  name: string;
  ending: string;
  role: StaffRole;
  /** Whose time it logs. */
  staff: string | null;
  /** It is suspended while its member of staff cannot log time. */
  state: "active" | "suspended" | "revoked";
  createdAt: string;
  lastUsedAt: string | null;
}

export interface KeysPage {
  keys: Paged<ListedKey>;
  /** Empty when there is no choice. */
  staffOptions: { value: string; label: string }[];
  /** The key that is about to be revoked. */
  revoking: { id: string; label: string } | null;
}

/** Those in use come first, and then the newest. */
export async function keysPage(
  actor: Principal,
  { page, revokeId }: { page: number; revokeId: string | null },
): Promise<KeysPage> {
  authorize(actor, "site.manage");
  const workers = await db.user.findMany({ where: ACTIVE_WORKERS, orderBy: { firstName: "asc" } });
  const options = workers.map((worker) => ({ value: worker.id, label: fullName(worker) }));

  const keys = await paginate(page, await db.apiKey.count(), async (window) => {
    const rows = await db.apiKey.findMany({
      orderBy: [{ revokedAt: { sort: "desc", nulls: "first" } }, { id: "desc" }],
      ...window,
    });
    return rows.map(({ id, name, ending, role, staffId, ...dates }): ListedKey => {
      const staff = options.find(({ value }) => value === staffId)?.label ?? null;
      const unlessRevoked = staffId && !staff ? "suspended" : "active";
      return {
        id,
        name,
        ending,
        role,
        staff,
        state: dates.revokedAt ? "revoked" : unlessRevoked,
        createdAt: dates.createdAt.toISOString(),
        lastUsedAt: dates.lastUsedAt?.toISOString() ?? null,
      };
    });
  });

  const chosen = revokeId
    ? await db.apiKey.findUnique({ where: { id: revokeId, revokedAt: null } })
    : null;
  return {
    keys,
    staffOptions: options.length > 1 ? options : [],
    revoking: chosen && { id: chosen.id, label: keyLabel(chosen) },
  };
}
