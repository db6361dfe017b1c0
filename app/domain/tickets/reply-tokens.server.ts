import type { Tx } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";
import { replyToken } from "../mail/replies.server";
import { TICKET_HANDLERS } from "./handlers.server";

export interface Recipient {
  email: string;
  /** Left out for the agency's own address. */
  id?: string;
  isStaff?: boolean;
}

export async function handlerIds(reader: Tx): Promise<string[]> {
  const staff = await reader.user.findMany({ where: TICKET_HANDLERS, select: { id: true } });
  return staff.map(({ id }) => id).toSorted();
}

/**
 * Returns the seed of the recipient's token, which is the same for all their mails on one ticket.
 * The token itself takes the site's secret to make, and only its hash is stored.
 */
export async function issueReplyToken(tx: Tx, ticketId: string, to: Recipient): Promise<string> {
  const holder = {
    ticketId,
    isForStaff: to.isStaff ?? false,
    addressHash: hashToken(to.email),
    userId: to.id ?? null,
    readerIds: to.id ? "" : (await handlerIds(tx)).join(" "),
  };
  const seed = hashToken(JSON.stringify(holder));
  const tokenHash = hashToken(replyToken(seed));
  await tx.replyToken.upsert({
    where: { tokenHash },
    create: { tokenHash, ...holder },
    update: {},
  });
  return seed;
}
