/** Whether the signed-in user has a permission, so that no link or button leads to a refusal. */
import { type Permission, reachOf, type Role } from "~/domain/access/permissions";
import { useRoot } from "./use-root";

export type Can = (permission: Permission) => boolean;

function canAs(role: Role | null | undefined): Can {
  return (permission) => Boolean(role && reachOf(role, permission));
}

export function useStaffCan(): Can {
  return canAs(useRoot().user?.staffRole);
}

export function usePortalCan(): Can {
  return canAs(useRoot().user?.clientRole);
}
