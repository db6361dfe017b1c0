import { type Permission, reachOf } from "~/domain/access/permissions";
import { useRoot } from "./use-root";

/** Whether the signed-in user's staff role has a permission, for leaving out what it would refuse. */
export function useStaffMay(): (permission: Permission) => boolean {
  const role = useRoot().user?.staffRole;
  return (permission) => Boolean(role && reachOf(role, permission));
}
