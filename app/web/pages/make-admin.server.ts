import type { UserChange } from "~/domain/accounts/lockout.server";
import { promoteToAdmin } from "~/domain/accounts/user-access.server";
import { isMailConfigured } from "~/platform/smtp.server";

const GRANTED = "Admin privileges granted successfully";

/** Makes a user an admin, and returns the words that report all that this did. */
export async function makeAdmin(change: UserChange): Promise<string> {
  const wasPasswordCleared = await promoteToAdmin(change);
  if (!wasPasswordCleared) return GRANTED;
  const nextStep = isMailConfigured()
    ? "They are being emailed a link to set a new one."
    : "Email is not set up, so run the create-admin command to get them a link.";
  return `${GRANTED}. Their password was cleared and they were signed out. ${nextStep}`;
}
