import { type Permission, reachOf } from "~/domain/access/permissions";
import { useRoot } from "./use-root";

/** Whether the signed-in member of staff has a permission, for leaving out what would be refused. */
export function useStaffCan(): (permission: Permission) => boolean {
  const role = useRoot().user?.staffRole;
  return (permission) => Boolean(role && reachOf(role, permission));
}
