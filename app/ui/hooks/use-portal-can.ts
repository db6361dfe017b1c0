import { type Permission, reachOf } from "~/domain/access/permissions";
import { useRoot } from "./use-root";

/** Whether the user's role in their client has a permission, so that no button leads to a refusal. */
export function usePortalCan(permission: Permission): boolean {
  const { user } = useRoot();
  return user !== null && reachOf(user.clientRole, permission) !== null;
}
