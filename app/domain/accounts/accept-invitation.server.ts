import { now } from "~/platform/clock";
import { db, type Invitation, type Tx, type User } from "~/platform/db/client.server";
import { asPerson, type Principal } from "../access/principal";
import { ROLE_NAMES } from "../access/role-names";
import { DomainError } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import { auditAccount } from "./audit.server";
import { DEAD_INVITATION, type Standing, standingOf } from "./invitation-offer.server";
import { roleOffered } from "./invitations.server";
import { confirmPassword, hashNewPassword, storePassword } from "./passwords.server";
import { staffChanged } from "./staff-changed.server";
import { createUser, evictHolder } from "./users.server";
import { discardInvitations } from "./void-invitations.server";

interface Acceptance {
  actor: Principal;
  token: string;
  password: string;
}

type Joined = {
  email: string;
  isForStaff: boolean;
  /** Whether the browser has yet to be signed in, with the password that it gave. */
  signsIn: boolean;
};

function assertAcceptable({ invitation, step, obstacle }: Standing): void {
  if (step === "sign-out") {
    const message = `This invitation is for ${invitation.email}. Sign out to accept it.`;
    throw new DomainError(message, { code: "forbidden" });
  }
  if (obstacle) throw new DomainError(obstacle);
  if (step === "sign-in") throw new DomainError("Sign in first, with your second factor.");
}

/** Returns the hash of the password to set, if one is to be set. */
async function checkPassword(standing: Standing, password: string): Promise<string | null> {
  assertAcceptable(standing);
  const { account, step } = standing;
  if (step === "new-password") return hashNewPassword(password);
  if (step === "password" && account) await confirmPassword(account.id, password);
  return null;
}

function placeOffered({ clientId, clientRole, staffRole }: Invitation): Partial<User> {
  return clientId && clientRole ? { clientId, clientRole } : { staffRole };
}

function createInvitee(tx: Tx, invitation: Invitation): Promise<User> {
  const { email, firstName, lastName } = invitation;
  return createUser(tx, null, {
    email,
    firstName,
    lastName,
    emailVerifiedAt: now(),
    ...placeOffered(invitation),
  });
}

/** The client that the person leaves is an empty one, so only its log needs a new home. */
async function dissolve(tx: Tx, clientId: string, successorId: string): Promise<void> {
  const move = { where: { clientId }, data: { clientId: successorId } };
  await tx.auditEvent.updateMany(move);
  await tx.lead.updateMany(move);
  await discardInvitations(tx, { clientId });
  await tx.client.delete({ where: { id: clientId } });
}

async function admitAccount(tx: Tx, invitation: Invitation, account: User): Promise<User> {
  const { firstName, lastName, clientId } = invitation;
  const isUnproven = !account.emailVerifiedAt;
  if (isUnproven) await evictHolder(tx, account.id);
  const user = await tx.user.update({
    where: { id: account.id },
    // Whoever registered an unconfirmed address also chose its name.
    data: {
      ...(isUnproven && { firstName, lastName }),
      ...placeOffered(invitation),
      updatedAt: now(),
    },
  });
  if (clientId) await dissolve(tx, account.clientId, clientId);
  else await staffChanged(tx, user.id);
  return user;
}

/** Signs nobody in. */
export async function acceptInvitation({ actor, token, password }: Acceptance): Promise<Joined> {
  // Hashing is slow, so it comes before the transaction, which then looks again.
  const seen = await standingOf(db, actor, token);
  const passwordHash = seen && (await checkPassword(seen, password));

  return transactOnce(actor, async (tx) => {
    const standing = await standingOf(tx, actor, token);
    if (!standing) throw new DomainError(DEAD_INVITATION);
    assertAcceptable(standing);
    const { invitation, account, step } = standing;
    if (step !== seen?.step || account?.id !== seen.account?.id) {
      throw new DomainError("The account with this address has just changed. Please try again.");
    }

    const user = account
      ? await admitAccount(tx, invitation, account)
      : await createInvitee(tx, invitation);
    if (passwordHash) await storePassword(tx, user.id, passwordHash);
    await discardInvitations(tx, { id: invitation.id });
    // From here the invitation's log is the person's, so that deleting them finds it.
    await tx.auditEvent.updateMany({
      where: { clientId: invitation.clientId, subjectId: invitation.id },
      data: { subjectId: user.id },
    });
    await auditAccount(tx, {
      actor: asPerson(user),
      action: "user.joined",
      summary: invitation.clientId
        ? "Joined a team by invitation"
        : "Joined the staff by invitation",
      userId: user.id,
      after: { role: ROLE_NAMES[roleOffered(invitation)] },
    });
    return { email: user.email, isForStaff: !invitation.clientId, signsIn: step !== "confirm" };
  });
}
