import type { IntroCall, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { leftBehindKey } from "../accounts/staff.server";
import { clearFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { readCalendar } from "../calendars/calendar.server";
import { bookingTimes } from "../events/details";
import { type CallChange, mailVisitor } from "./mails.server";
import { mailStaff } from "./staff-mails.server";

export interface CallNews {
  actor: Principal;
  change: CallChange;
  call: IntroCall;
  /** As it was before it was moved. */
  before?: IntroCall;
  /** Its former consultant is leaving, and is not told. */
  isHandOver?: boolean;
  /** The lead is being deleted, so no mail about it may name them. */
  forgetsLead?: boolean;
}

const SUMMARIES: Record<CallChange, string> = {
  booked: "Booked an intro call",
  moved: "Moved an intro call",
  cancelled: "Cancelled an intro call",
};

/** Holds nothing about the visitor, so the audit row can outlive a deleted lead. */
async function snapshot(tx: Tx, { startsAt, calendarId }: IntroCall): Promise<object> {
  return { startsAt, consultant: (await readCalendar(tx, calendarId)).name };
}

/** Follows every change of a call: the audit row with its event, and the mail to both sides. */
export async function announce(tx: Tx, news: CallNews): Promise<void> {
  const { actor, change, call } = news;
  const before = change === "cancelled" ? call : news.before;
  await recordAudit(tx, {
    actor,
    action: `intro_call.${change}`,
    summary: SUMMARIES[change],
    subjectId: call.leadId ?? undefined,
    before: before && (await snapshot(tx, before)),
    after: change === "cancelled" ? undefined : await snapshot(tx, call),
    details: { callId: call.id, ...bookingTimes(call, news.before?.startsAt) },
  });
  await clearFlag(tx, leftBehindKey(call.id));
  await mailVisitor(tx, call, change);
  await mailStaff(tx, news);
}
