export const SAVED_REPLIES_PATH = "/admin/support-tickets/saved-replies";

/** Stands for the first name of the ticket's person. */
export const FIRST_NAME_MARK = "{firstName}";

/** A saved reply goes after what has been typed. */
export function withSavedReply(typed: string, saved: string): string {
  return [typed.trimEnd(), saved].filter(Boolean).join("\n\n");
}
