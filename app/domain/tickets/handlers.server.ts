import { staffRolesWith } from "../access/permissions";

/** The staff to whom a ticket can be assigned. */
export const TICKET_HANDLERS = {
  staffRole: { in: staffRolesWith("tickets.handle") },
  isDisabled: false,
};
