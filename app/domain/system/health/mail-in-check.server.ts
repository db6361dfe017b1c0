import { isWithinLast, MINUTE_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { formatInstant } from "../../basics/format";
import { pollStatus } from "../../mail-in/poll.server";
import { supportAddress, takesMailIn } from "../../mail/replies.server";
import { failing, type Finding, ok, warning } from "./check";

const POLL_MAX_AGE_MS = 15 * MINUTE_MS;
const SAFE_SECRET_LENGTH = 16;

async function checkMailbox(timeZone: string): Promise<Finding | null> {
  const status = await pollStatus();
  if (!status) return null;
  const { polledAt, failure } = status;
  const detail = polledAt
    ? `Last successful poll: ${formatInstant(polledAt, timeZone)}.`
    : "The mailbox has not been read yet.";
  if (failure) {
    return failing(
      `${detail} ${failure}`,
      "Check IMAP_URL. New mail waits in the mailbox meanwhile.",
    );
  }
  if (!polledAt) return { status: "pending", detail };
  if (isWithinLast(POLL_MAX_AGE_MS, new Date(polledAt))) return ok(detail);
  return warning(detail, "Check that the job worker is running.");
}

async function lastArrival(timeZone: string): Promise<string> {
  const { _max } = await db.incomingMail.aggregate({ _max: { createdAt: true } });
  if (!_max.createdAt) return "No mail has arrived yet.";
  return `The last mail arrived ${formatInstant(_max.createdAt, timeZone)}.`;
}

/** Null for a site that takes no mail. */
export async function checkMailIn(timeZone: string): Promise<Finding | null> {
  if (!takesMailIn()) return null;
  const finding = (await checkMailbox(timeZone)) ?? ok(await lastArrival(timeZone));
  if (finding.status !== "ok") return finding;

  const detail = `${finding.detail} Replies go to ${supportAddress()}.`;
  const secret = env().INBOUND_MAIL_SECRET;
  if (!secret || secret.length >= SAFE_SECRET_LENGTH) return ok(detail);
  return warning(
    `${detail} INBOUND_MAIL_SECRET is short enough to guess.`,
    `Give it at least ${SAFE_SECRET_LENGTH} random characters.`,
  );
}
