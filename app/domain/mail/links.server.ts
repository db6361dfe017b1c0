import { DAY_MS, fromNow, HOUR_MS, now } from "~/platform/clock";
import type { LinkPurpose, Prisma, Tx, User } from "~/platform/db/client.server";
import { hashToken, randomToken } from "~/platform/secrets.server";
import { DomainError } from "../basics/errors";
import { siteUrl } from "../settings/store.server";
import { dropUnsentMail } from "./outbox.server";

export const LINKS: Record<LinkPurpose, { path: string; lifetimeMs: number }> = {
  verify_email: { path: "/verify-email", lifetimeMs: 3 * DAY_MS },
  reset_password: { path: "/set-password", lifetimeMs: HOUR_MS },
  set_password: { path: "/set-password", lifetimeMs: 7 * DAY_MS },
  change_email: { path: "/change-email", lifetimeMs: DAY_MS },
};

export const ALL_LINKS = Object.keys(LINKS) as LinkPurpose[];

export const PASSWORD_LINKS: LinkPurpose[] = ["reset_password", "set_password"];

export const DEAD_LINK = "This link has expired or has already been used.";

/** A verification link whose address is confirmed. It can do nothing more than say so. */
export const USED_VERIFICATION = {
  purpose: "verify_email",
  user: { emailVerifiedAt: { not: null } },
} satisfies Prisma.LinkTokenWhereInput;

/**
 * Mints a single-use link. Only its hash is kept, so the caller must pass it on at once.
 * `redirectTo` is the page that its user was on the way to.
 */
export async function issueLink(
  tx: Tx,
  userId: string,
  purpose: LinkPurpose,
  { redirectTo, newEmail }: { redirectTo?: string; newEmail?: string } = {},
): Promise<string> {
  const { path, lifetimeMs } = LINKS[purpose];
  const token = randomToken();
  await tx.linkToken.create({
    data: {
      tokenHash: hashToken(token),
      userId,
      purpose,
      newEmail,
      expiresAt: fromNow(lifetimeMs),
    },
  });
  const query = new URLSearchParams({ token, ...(redirectTo && { redirectTo }) });
  return siteUrl(`${path}?${query}`);
}

/** Whose link this is, without spending it: mail scanners open links before people do. */
export async function linkOwner(
  reader: Tx,
  token: string,
  purposes: LinkPurpose[],
): Promise<User | null> {
  const link = await reader.linkToken.findFirst({
    where: {
      tokenHash: hashToken(token),
      purpose: { in: purposes },
      expiresAt: { gt: now() },
      user: { isDisabled: false },
    },
    select: { user: true },
  });
  return link?.user ?? null;
}

/** Spends a link, and with it every other of its kind that the user was sent. */
export async function spendLink(tx: Tx, token: string, purposes: LinkPurpose[]): Promise<User> {
  const user = await linkOwner(tx, token, purposes);
  if (!user) throw new DomainError(DEAD_LINK);
  await tx.linkToken.deleteMany({ where: { userId: user.id, purpose: { in: purposes } } });
  return user;
}

/** Voids links that are out, and those that waiting mail would mint. Returns whether there were any. */
export async function voidLinks(tx: Tx, userId: string, purposes: LinkPurpose[]): Promise<boolean> {
  const { count } = await tx.linkToken.deleteMany({ where: { userId, purpose: { in: purposes } } });
  const OR = purposes.map((equals) => ({ content: { path: "$.button.link", equals } }));
  return count + (await dropUnsentMail(tx, { userId, OR })) > 0;
}
