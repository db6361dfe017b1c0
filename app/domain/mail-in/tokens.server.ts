/** Whether a reply's token lets its sender write on a ticket. */
import type { HoldReason, ReplyToken, Ticket, Tx, User } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";
import { asPerson, asStaff, type Principal, SYSTEM } from "../access/principal";
import { reaches } from "../access/scope";
import { anchorId, supportAddress, tokenIn } from "../mail/replies.server";
import { settings } from "../settings/store.server";
import { handlerIds } from "../tickets/reply-tokens.server";
import type { Message } from "./mime/message";

type Held = { as: "held"; reason: HoldReason; ticketId?: string };

export type TokenVerdict =
  | Held
  | { as: "clientReply"; ticketId: string; author: User }
  | { as: "staffReply"; ticketId: string; actor: Principal };

type KnownToken = ReplyToken & { token: string; ticket: Ticket };

/** Those of the message's tokens that the site has issued, the latest first. */
export async function knownTokens(reader: Tx, messageIds: string[]): Promise<KnownToken[]> {
  const tokens = [...new Set(messageIds.toReversed().flatMap((id) => tokenIn(id) ?? []))];
  if (tokens.length === 0) return [];
  const rows = await reader.replyToken.findMany({
    where: { tokenHash: { in: tokens.map(hashToken) } },
    include: { ticket: true },
  });
  return tokens.flatMap((token) => {
    const row = rows.find(({ tokenHash }) => tokenHash === hashToken(token));
    return row ? [{ ...row, token }] : [];
  });
}

function held(reason: HoldReason, { ticketId }: KnownToken): Held {
  return { as: "held", reason, ticketId };
}

/** Staff who pass a mail among themselves keep its references, and write what no client should read. */
function answersDirectly({ answeredIds, isForward }: Message, { token }: KnownToken): boolean {
  const [parent = "", grandparent = ""] = answeredIds.toReversed();
  // The second is how a reply looks when a mail service has replaced the Message-ID.
  const isNext = tokenIn(parent) === token || grandparent.startsWith(`${anchorId(token)}@`);
  return isNext && !isForward;
}

/** Reply with a colleague put in To is a word to them, even if support still gets a copy. */
async function isToColleague(reader: Tx, message: Message): Promise<boolean> {
  const usual = [message.senderAddress, supportAddress(), settings().site.email];
  const others = message.toAddresses.filter((address) => !usual.includes(address));
  if (others.length === 0) return false;
  return (
    (await reader.user.count({ where: { email: { in: others }, staffRole: { not: null } } })) > 0
  );
}

function judgeClientReply(token: KnownToken, sender: User | null): TokenVerdict {
  const hasAccess =
    sender?.id === token.userId &&
    !sender.isDisabled &&
    reaches(asPerson(sender), "tickets.use", token.ticket);
  if (!hasAccess) return held("lostAccess", token);
  return { as: "clientReply", ticketId: token.ticketId, author: sender };
}

function judgeStaffReply(
  token: KnownToken,
  message: Message,
  { sender, handlers }: { sender: User | null; handlers: string[] },
): TokenVerdict {
  const isAgencyAddress =
    !sender && !token.userId && message.senderAddress === settings().site.email;
  const isHandler =
    sender && handlers.includes(sender.id) && sender.id === (token.userId ?? sender.id);
  if (!isAgencyAddress && !isHandler) return held("lostAccess", token);

  // Whoever has left still has the shared address's tokens, and could forge a colleague's From.
  const readers = token.readerIds.split(" ").filter(Boolean);
  if (!readers.every((id) => handlers.includes(id))) return held("staffChanged", token);
  if (!answersDirectly(message, token)) return held("passedAround", token);
  const actor = sender ? asStaff(sender) : { ...SYSTEM, label: settings().site.email };
  return { as: "staffReply", ticketId: token.ticketId, actor };
}

/**
 * A token travels with a forwarded mail, and anyone can write any From. So a reply needs both: a
 * token, and the address to which that was sent. Null for a message that has no token.
 */
export async function judgeByToken(
  reader: Tx,
  message: Message,
  sender: User | null,
): Promise<TokenVerdict | null> {
  if (!message.answeredIds.some(tokenIn)) return null;
  const tokens = await knownTokens(reader, message.answeredIds);
  if (!tokens[0]) return { as: "held", reason: "unknownToken" };

  const handlers = await handlerIds(reader);
  const isHandler = sender !== null && handlers.includes(sender.id);
  const own = tokens.find(
    ({ addressHash, userId }) =>
      addressHash === hashToken(message.senderAddress ?? "") || (isHandler && !userId),
  );
  if (!own) return held("othersToken", tokens[0]);
  if (!own.isForStaff) return judgeClientReply(own, sender);
  if (await isToColleague(reader, message)) return held("passedAround", own);
  return judgeStaffReply(own, message, { sender, handlers });
}
