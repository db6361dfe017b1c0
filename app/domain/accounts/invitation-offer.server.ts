/** What an invitation means for whoever holds its link. Reading it changes nothing. */
import { now } from "~/platform/clock";
import { db, type Invitation, type Tx, type User } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";
import type { Role } from "../access/permissions";
import type { Principal } from "../access/principal";
import { settings } from "../settings/store.server";
import { readClientLabel } from "./clients.server";
import { roleOffered } from "./invitations.server";
import { couldSend } from "./void-invitations.server";

export const DEAD_INVITATION =
  "This invitation has already been used, has expired or was withdrawn. If you accepted it, sign in. Otherwise ask for a new one.";

/**
 * What accepting takes. The link proves the address, but opens no account that has a keeper.
 * - `new-password`: no account, or one that nobody has shown to be theirs
 * - `password`, `sign-in`: the account's password, or with two-factor a whole sign-in
 * - `confirm`: nothing more, from the account's own browser
 * - `sign-out`: somebody else is signed in
 */
export type InvitationStep = "new-password" | "password" | "sign-in" | "confirm" | "sign-out";

export interface Standing {
  invitation: Invitation;
  account: User | null;
  step: InvitationStep;
  /** Why this address cannot accept, whoever asks. */
  obstacle: string | null;
}

export interface InvitationOffer extends Pick<Standing, "step" | "obstacle"> {
  email: string;
  team: string;
  role: Role;
  isForStaff: boolean;
  hasAccount: boolean;
}

/** Whether anything would be lost or left behind if the client's one person moved out. */
async function hasHistory(reader: Tx, { id: userId, clientId }: User): Promise<boolean> {
  const some = { some: {} };
  const OR = [
    { orders: some },
    { lots: some },
    { sessions: some },
    { tickets: some },
    { projects: some },
    { retainers: some },
    { rates: some },
    { merged: some },
    { notes: { not: null } },
    { people: { some: { id: { not: userId } } } },
  ];
  return (await reader.client.count({ where: { id: clientId, OR } })) > 0;
}

async function obstacleFor(
  reader: Tx,
  { clientId }: Invitation,
  account: User,
): Promise<string | null> {
  if (account.isDisabled) return "The account with this address is disabled. Please contact us.";
  if (!clientId) return account.staffRole ? "You are already on the staff." : null;
  if (account.clientId === clientId) return "You are already on this team.";
  if (account.staffRole)
    return "A staff account cannot join a client's team. Ask for an invitation to another address.";
  if (!(await hasHistory(reader, account))) return null;
  return `Your account has hours, orders, tickets or colleagues of its own, so it can join only if we merge the two. Ask us at ${settings().site.email}, or ask for an invitation to another address.`;
}

async function stepFor(
  reader: Tx,
  actor: Principal,
  account: User | null,
): Promise<InvitationStep> {
  if (actor.id && actor.id !== account?.id) return "sign-out";
  if (!account?.emailVerifiedAt) return "new-password";
  if (actor.id) return "confirm";
  const userId = account.id;
  if (await reader.twoFactor.count({ where: { userId, enabledAt: { not: null } } }))
    return "sign-in";
  return (await reader.password.count({ where: { userId } })) ? "password" : "new-password";
}

export async function standingOf(
  reader: Tx,
  actor: Principal,
  token: string,
): Promise<Standing | null> {
  const OR = [{ clientId: null }, { client: { closedAt: null, mergedIntoId: null } }];
  const invitation = await reader.invitation.findUnique({
    where: { tokenHash: hashToken(token), expiresAt: { gt: now() }, OR },
    include: { sender: true },
  });
  // A request that was under way when its sender lost their role can still have left one.
  if (!invitation || (invitation.sender && !couldSend(invitation.sender, invitation))) return null;
  const account = await reader.user.findUnique({ where: { email: invitation.email } });
  const step = await stepFor(reader, actor, account);
  const obstacle =
    account && step !== "sign-out" ? await obstacleFor(reader, invitation, account) : null;
  return { invitation, account, step, obstacle };
}

/** Null for a link that no longer works. */
export async function invitationOffer(
  actor: Principal,
  token: string,
): Promise<InvitationOffer | null> {
  const standing = await standingOf(db, actor, token);
  if (!standing) return null;
  const { invitation, account, step, obstacle } = standing;
  const { email, clientId } = invitation;
  return {
    email,
    team: clientId ? (await readClientLabel(db, clientId)).name : settings().site.name,
    role: roleOffered(invitation),
    isForStaff: !clientId,
    hasAccount: account !== null && step !== "sign-out",
    step,
    obstacle,
  };
}
