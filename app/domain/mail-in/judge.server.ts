/** Decides what becomes of a message that is neither automatic nor a copy. */
import { DAY_MS, HOUR_MS } from "~/platform/clock";
import type { HoldReason, IncomingMail, Tx, User } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";
import { supportAddress, ticketIdIn } from "../mail/replies.server";
import { settings } from "../settings/store.server";
import { VIEWS } from "./incoming";
import type { Message } from "./mime/message";
import { judgeByToken, type TokenVerdict } from "./tokens.server";

/**
 * How many new tickets one sender can open, and how many replies they can add to one. Held mail is
 * never answered, so this ends a loop with a responder that does not say what it is.
 */
const CAPS = {
  ticket: [
    { withinMs: HOUR_MS, count: 10 },
    { withinMs: DAY_MS, count: 20 },
  ],
  reply: [
    { withinMs: HOUR_MS, count: 15 },
    { withinMs: DAY_MS, count: 40 },
  ],
};

export type Verdict = (TokenVerdict | { as: "ticket"; person: User; ticketId?: undefined }) & {
  parentId?: string;
};

/** An answer to somebody's own mail, as from a colleague on Cc, belongs with that one. */
async function judgeByThread(reader: Tx, { answeredIds }: Message): Promise<Verdict | null> {
  if (answeredIds.length === 0) return null;
  const parent = await reader.incomingMail.findFirst({
    where: {
      messageKey: { in: answeredIds.map(hashToken) },
      status: { in: [...VIEWS.held, ...VIEWS.filed] },
    },
    select: { id: true, ticketId: true },
    orderBy: { createdAt: "asc" },
  });
  const named = await reader.ticket.findFirst({
    where: { id: { in: answeredIds.flatMap((id) => ticketIdIn(id) ?? []) } },
    select: { id: true },
  });
  if (!parent && !named) return null;
  const ticketId = parent?.ticketId ?? named?.id;
  return { as: "held", reason: "noToken", ticketId, parentId: parent?.id };
}

function judgeNewMail({ senderAddress, origin }: Message, sender: User | null): Verdict {
  const isOwnAddress = [settings().site.email, supportAddress()].includes(senderAddress ?? "");
  if (sender?.staffRole || isOwnAddress) return { as: "held", reason: "staff" };
  if (!sender || sender.isDisabled) return { as: "held", reason: "stranger" };
  // Anyone can register any address, and would then read what its owner sends.
  if (!sender.emailVerifiedAt) return { as: "held", reason: "unverified" };
  if (origin === "list") return { as: "held", reason: "mailingList" };
  return { as: "ticket", person: sender };
}

/** Counts by arrival, so that mail which waited out a stop is judged as it came. */
async function isOverCap(reader: Tx, mail: IncomingMail, ticketId?: string): Promise<boolean> {
  const status = ticketId ? "reply" : "ticket";
  for (const { withinMs, count } of CAPS[status]) {
    const createdAt = { gt: new Date(mail.createdAt.getTime() - withinMs), lte: mail.createdAt };
    const where = { senderAddress: mail.senderAddress, status, ticketId, createdAt } as const;
    if ((await reader.incomingMail.count({ where })) >= count) return true;
  }
  return false;
}

function doubtAbout(mail: IncomingMail, message: Message): HoldReason | null {
  if (mail.holdReason) return mail.holdReason;
  if (!message.senderAddress || message.isCutShort) return "damaged";
  if (message.failsChecks) return "failedChecks";
  return message.origin === "doubtful" ? "seemsAutomatic" : null;
}

export async function judge(reader: Tx, mail: IncomingMail, message: Message): Promise<Verdict> {
  const sender = await reader.user.findUnique({ where: { email: message.senderAddress ?? "" } });
  const verdict: Verdict =
    (await judgeByToken(reader, message, sender)) ??
    (await judgeByThread(reader, message)) ??
    judgeNewMail(message, sender);
  const { ticketId, parentId } = verdict;
  const hold = (reason: HoldReason): Verdict => ({ as: "held", reason, ticketId, parentId });

  const doubt = doubtAbout(mail, message);
  if (doubt) return hold(doubt);
  if (verdict.as === "held") return verdict;
  const saysNothing = !message.text && message.files.length + message.leftOutNames.length === 0;
  if (saysNothing && (ticketId || !message.subject)) return hold("noText");
  return (await isOverCap(reader, mail, ticketId)) ? hold("tooMany") : verdict;
}
