import { DAY_MS, fromNow, now } from "~/platform/clock";
import type { Prisma, Tx } from "~/platform/db/client.server";
import { mailInvitation } from "./mails.server";

/** Those who have an account and no way into it yet. */
export const NEWCOMER = {
  password: null,
  staffRole: null,
  isDisabled: false,
  anonymisedAt: null,
} satisfies Prisma.UserWhereInput;

/** Mails a set-password link to each manager who has no password, at most once a day. */
export async function inviteNewcomers(tx: Tx, clientId: string): Promise<void> {
  const invitedLately: Prisma.MailWhereInput = {
    createdAt: { gt: fromNow(-DAY_MS), lte: now() },
    content: { path: "$.button.link", equals: "set_password" },
  };
  const people = await tx.user.findMany({
    where: { clientId, clientRole: "manager", ...NEWCOMER, mails: { none: invitedLately } },
    select: { id: true },
  });
  for (const { id } of people) await mailInvitation(tx, id);
}
