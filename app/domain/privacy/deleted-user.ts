/** Stands in the log for somebody whose account has been deleted. */
export const DELETED_USER = "Deleted user";

/** A closed account's address ends so, which frees the real one. */
export const CLOSED_DOMAIN = "@deleted.invalid";

/** For a record that outlives its person's account. */
export function shownAddress(email: string): string {
  return email.endsWith(CLOSED_DOMAIN) ? "Account closed" : email;
}
