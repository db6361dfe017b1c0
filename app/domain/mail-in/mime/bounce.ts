import { cleanLine } from "../../basics/fields";
import { OUTBOX_HEADER } from "../../mail/outbox-header";
import { idsIn, isFromMailSystem, type MailHeaders } from "./headers";
import type { Message } from "./message";

const MAX_IDS = 10;
const REASON_LIMIT = 300;
const ID_FIELDS = ["References", "Message-ID", OUTBOX_HEADER];

function fieldValues(report: string, name: string): string[] {
  const field = new RegExp(`^${name}:(.*(?:\\r?\\n[ \\t].*){0,5})`, "gim");
  return [...report.matchAll(field)].slice(0, MAX_IDS).map(([, value]) => cleanLine(value));
}

/**
 * `report` is the message's text with the start of each part, where a delivery report (RFC 3464)
 * has its status and the returned headers. Null for a mere delay, or a receipt.
 */
export function bounceIn(headers: MailHeaders, sender: string, report: string): Message["bounce"] {
  const isReport = headers.says("content-type", /delivery-status/i);
  if (!isReport && !isFromMailSystem(headers, sender)) return null;
  const actions = fieldValues(report, "Action");
  const hasFailed =
    actions.length > 0
      ? actions.some((action) => /^failed/i.test(action))
      : !headers.says("subject", /delay|warning/i);
  if (!hasFailed) return null;

  const diagnosis = fieldValues(report, "Diagnostic-Code")[0]?.replace(/^[\w-]+; ?/, "");
  const serverReply = /\b5\d\d[ -].{1,300}/.exec(report)?.[0];
  return {
    reason: cleanLine(diagnosis ?? serverReply ?? "No reason was given.").slice(0, REASON_LIMIT),
    messageIds: ID_FIELDS.flatMap((name) => fieldValues(report, name)).flatMap(idsIn),
  };
}
