import { DAY_MS, fromNow, HOUR_MS, now } from "~/platform/clock";
import type { LinkPurpose, Prisma, Tx, User } from "~/platform/db/client.server";
import { hashToken, randomToken } from "~/platform/secrets.server";
import { DomainError } from "../basics/errors";
import { siteUrl } from "../settings/store.server";

export const LINKS: Record<LinkPurpose, { path: string; lifetimeMs: number }> = {
  verify_email: { path: "/verify-email", lifetimeMs: 3 * DAY_MS },
  reset_password: { path: "/set-password", lifetimeMs: HOUR_MS },
  set_password: { path: "/set-password", lifetimeMs: 7 * DAY_MS },
};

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
  redirectTo?: string,
): Promise<string> {
  const { path, lifetimeMs } = LINKS[purpose];
  const token = randomToken();
  await tx.linkToken.create({
    data: { tokenHash: hashToken(token), userId, purpose, expiresAt: fromNow(lifetimeMs) },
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
