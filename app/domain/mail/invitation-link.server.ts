import { DAY_MS, fromNow } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import { hashToken, randomToken } from "~/platform/secrets.server";
import { siteUrl } from "../settings/store.server";

export const INVITATION_LIFETIME_MS = 7 * DAY_MS;

/** Mints an invitation's one link, in place of any earlier one, and starts its seven days. */
export async function issueInvitationLink(tx: Tx, id: string): Promise<string> {
  const token = randomToken();
  await tx.invitation.updateMany({
    where: { id },
    data: { tokenHash: hashToken(token), expiresAt: fromNow(INVITATION_LIFETIME_MS) },
  });
  return siteUrl(`/invitation?token=${token}`);
}
