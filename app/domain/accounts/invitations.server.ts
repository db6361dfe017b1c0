/** The inviter's side. Nothing here looks at accounts outside the inviter's own team. */
import { DAY_MS, fromNow, now } from "~/platform/clock";
import {
  type ClientRole,
  db,
  type Invitation,
  type StaffRole,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import { can, type Role } from "../access/permissions";
import type { Principal } from "../access/principal";
import { ROLE_NAMES } from "../access/role-names";
import { authorize, scopeOf, scopeWithin } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { fullName } from "../basics/format";
import type { EventType } from "../events/types";
import { INVITATION_LIFETIME_MS, issueInvitationLink } from "../mail/invitation-link.server";
import { transactOnce } from "../submissions/once.server";
import { findOpenClient } from "./clients.server";
import { mailInvitationToJoin } from "./mails.server";
import { assertConfirmed } from "./team.server";
import { reclaimUnverifiedPeople } from "./users.server";
import { discardInvitations, dropMailOf } from "./void-invitations.server";

/** It also bounds the list, which therefore needs no pages. */
const MAX_PENDING = 50;
/** For managers, since anyone can sign up and be one. */
const DAILY_MAILS = { fromClient: 50, toAddress: 5 };
/** How long an expired invitation stays in the list, to be sent again. */
const EXPIRED_KEPT_DAYS = 30;

interface Invitee {
  actor: Principal;
  email: string;
  firstName: string;
  lastName: string;
}

interface InvitationChange {
  actor: Principal;
  id: string;
}

export interface PendingInvitation {
  id: string;
  email: string;
  name: string;
  role: Role;
  expiresAt: string;
  isExpired: boolean;
}

export function roleOffered({ id, clientRole, staffRole }: Invitation): Role {
  const role = staffRole ?? clientRole;
  if (!role) throw new Error(`Invitation ${id} offers no role.`);
  return role;
}

function audit(
  tx: Tx,
  actor: Principal,
  invitation: Invitation,
  what: { action: EventType; summary: string },
): Promise<void> {
  const { id: subjectId, clientId, email } = invitation;
  const after = { email, role: ROLE_NAMES[roleOffered(invitation)] };
  return recordAudit(tx, { actor, ...what, clientId, subjectId, after });
}

async function assertWithinLimits(tx: Tx, { clientId, email }: Invitation): Promise<void> {
  const createdAt = { gt: fromNow(-DAY_MS) };
  const fromClient = await tx.auditEvent.count({
    where: { clientId, action: "invitation.sent", createdAt },
  });
  const toAddress = await tx.mail.count({
    where: {
      createdAt,
      recipient: email,
      content: { path: "$.button.invitationId", string_contains: "-" },
    },
  });
  if (fromClient < DAILY_MAILS.fromClient && toAddress < DAILY_MAILS.toAddress) return;
  throw new DomainError("Too many invitations have been sent. Please try again tomorrow.", {
    code: "rate_limited",
  });
}

function recordSender(tx: Tx, actor: Principal, id: string): Promise<Invitation> {
  const senderId = actor.kind === "person" || actor.kind === "staff" ? actor.id : null;
  return tx.invitation.update({ where: { id }, data: { senderId } });
}

async function send(tx: Tx, actor: Principal, invitation: Invitation): Promise<undefined> {
  await assertConfirmed(tx, actor);
  await recordSender(tx, actor, invitation.id);
  if (actor.kind === "person") await assertWithinLimits(tx, invitation);
  await mailInvitationToJoin(tx, actor, invitation);
  await audit(tx, actor, invitation, { action: "invitation.sent", summary: "Sent an invitation" });
}

/** Takes the place of an earlier invitation of the same address to the same team. */
async function invite(
  tx: Tx,
  { actor, email, firstName, lastName }: Invitee,
  place: { clientId: string; clientRole: ClientRole } | { clientId: null; staffRole: StaffRole },
): Promise<undefined> {
  const { clientId } = place;
  await discardInvitations(tx, { clientId, email });
  if ((await tx.invitation.count({ where: { clientId } })) >= MAX_PENDING) {
    throw new DomainError(`${MAX_PENDING} invitations are waiting already. Withdraw one first.`);
  }
  const expiresAt = fromNow(INVITATION_LIFETIME_MS);
  const data = { ...place, email, firstName, lastName, createdAt: now(), expiresAt };
  return send(tx, actor, await tx.invitation.create({ data }));
}

/** Returns the unconfirmed addresses on the team, whose holders are put out before anyone joins. */
export async function inviteColleague(
  invitee: Invitee & { clientId: string; role: ClientRole },
): Promise<string | null> {
  const { actor, email, role } = invitee;
  const { clientId } = scopeWithin(actor, "team.manage", invitee.clientId);
  return transactOnce(actor, async (tx) => {
    await findOpenClient(tx, clientId);
    if (await tx.user.count({ where: { clientId, email } })) {
      throw new DomainError("That person is already on this team.", { field: "email" });
    }
    await invite(tx, invitee, { clientId, clientRole: role });
    return (await reclaimUnverifiedPeople(tx, actor, clientId)).join(", ") || null;
  });
}

export async function inviteStaff(invitee: Invitee & { role: StaffRole }): Promise<void> {
  const { actor, email, role } = invitee;
  authorize(actor, "users.manage");
  return transactOnce(actor, async (tx) => {
    if (await tx.user.count({ where: { email, staffRole: { not: null } } })) {
      throw new DomainError("That person is already on the staff.", { field: "email" });
    }
    return invite(tx, invitee, { clientId: null, staffRole: role });
  });
}

/** A client's invitations, or with null those to the staff. */
export async function pendingInvitations(
  actor: Principal,
  clientId: string | null,
): Promise<PendingInvitation[]> {
  if (clientId === null) authorize(actor, "users.manage");
  else scopeWithin(actor, "team.manage", clientId);
  const invitations = await db.invitation.findMany({
    where: { clientId },
    orderBy: { id: "desc" },
  });
  return invitations.map((invitation) => ({
    id: invitation.id,
    email: invitation.email,
    name: fullName(invitation),
    role: roleOffered(invitation),
    expiresAt: invitation.expiresAt.toISOString(),
    isExpired: invitation.expiresAt <= now(),
  }));
}

async function findInvitation(tx: Tx, { actor, id }: InvitationChange): Promise<Invitation> {
  const invitation = await tx.invitation.findUnique({
    where: { id, ...scopeOf(actor, "team.manage") },
  });
  if (invitation && (invitation.clientId || can(actor, "users.manage"))) return invitation;
  throw new DomainError("That invitation was not found. It may have been accepted or withdrawn.", {
    code: "not_found",
  });
}

/** The earlier link stops working at once. */
export function resendInvitation(change: InvitationChange): Promise<void> {
  const { actor, id } = change;
  return transactOnce(actor, async (tx) => {
    await findInvitation(tx, change);
    await dropMailOf(tx, id);
    const data = { tokenHash: null, expiresAt: fromNow(INVITATION_LIFETIME_MS) };
    return send(tx, actor, await tx.invitation.update({ where: { id }, data }));
  });
}

export function withdrawInvitation(change: InvitationChange): Promise<void> {
  const { actor, id } = change;
  return transactOnce(actor, async (tx) => {
    const invitation = await findInvitation(tx, change);
    await discardInvitations(tx, { id });
    await audit(tx, actor, invitation, {
      action: "invitation.withdrawn",
      summary: "Withdrew an invitation",
    });
    return undefined;
  });
}

/** For a site that cannot send mail. Never for a manager: a link vouches for its address. */
export async function invitationLinkToPassOn(
  change: InvitationChange,
): Promise<{ email: string; link: string }> {
  const { actor, id } = change;
  authorize(actor, "users.manage");
  return transact(async (tx) => {
    const invitation = await findInvitation(tx, change);
    await dropMailOf(tx, id);
    await recordSender(tx, actor, id);
    await audit(tx, actor, invitation, {
      action: "invitation.link_issued",
      summary: "Issued an invitation's link",
    });
    return { email: invitation.email, link: await issueInvitationLink(tx, id) };
  });
}

export function forgetOldInvitations(): Promise<void> {
  const expiresAt = { lt: fromNow(-EXPIRED_KEPT_DAYS * DAY_MS) };
  return transact((tx) => discardInvitations(tx, { expiresAt }));
}
