/** Stands in the log for somebody whose account has been deleted. */
export const DELETED_USER = "Deleted user";
