import type { ClientRole, StaffRole } from "./permissions";

export const CLIENT_ROLES: ClientRole[] = ["member", "billing", "manager"];
export const STAFF_ROLES: StaffRole[] = ["consultant", "bookkeeper", "owner"];
