import type { IntroCall, Tx } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { dateAt } from "../basics/days";
import { fullName } from "../basics/format";
import { listenerOf, readCalendar } from "../calendars/calendar.server";
import { leadPath } from "../leads/lead";
import { mailAgency, type NewMail, queueMail } from "../mail/outbox.server";
import { timeZoneOf } from "../settings/store.server";
import { callFacts, hostOf } from "./mails.server";
import type { CallNews } from "./news.server";

const NO_MEETING_LINK =
  "The calendar has no meeting link, so they expect to hear from you how to join.";

/** A consultant hears of every change but their own, and the agency's address only of a visitor's. */
async function tell(
  tx: Tx,
  { actor, call }: { actor: Principal; call: IntroCall },
  { heading, ...content }: Partial<NewMail> & { heading: string },
): Promise<void> {
  const listener = await listenerOf(tx, await readCalendar(tx, call.calendarId));
  if (listener ? listener.id === actor.id : isAgency(actor)) return;
  const zone = timeZoneOf(listener);
  const path = `/admin/calendar?day=${dateAt(call.startsAt, zone)}`;
  const mail: NewMail = {
    subject: heading,
    heading,
    paragraphs: [],
    button: { label: "Open the calendar", path },
    ...content,
    facts: [...(content.facts ?? []), ...callFacts(call, zone)],
  };
  await (listener ? queueMail(tx, listener, mail) : mailAgency(tx, mail));
}

export async function mailStaff(tx: Tx, news: CallNews): Promise<void> {
  const { actor, change, call, before, forgetsLead } = news;
  const lead = call.leadId && (await tx.lead.findUnique({ where: { id: call.leadId } }));
  if (!lead || forgetsLead) {
    return tell(tx, news, { heading: "An intro call was cancelled, and its lead deleted" });
  }

  const name = fullName(lead);
  const about: Partial<NewMail> = {
    facts: [["Email", call.email]],
    button: { label: "Open the lead", path: leadPath(lead.id) },
    replyTo: call.email,
  };
  const changedHands = before !== undefined && before.calendarId !== call.calendarId;
  if (changedHands && !news.isHandOver) {
    const heading = `Your intro call with ${name} has gone to a colleague`;
    await tell(tx, { actor, call: before }, { ...about, heading });
  }

  const isNewToThem = change === "booked" || changedHands;
  const { meetingLink } = await hostOf(tx, call);
  const done = isAgency(actor)
    ? `An intro call with ${name} was ${change}`
    : `${name} ${change} an intro call`;
  await tell(tx, news, {
    ...about,
    heading: changedHands ? `An intro call with ${name} is now yours` : done,
    paragraphs: isNewToThem && !meetingLink ? [NO_MEETING_LINK] : [],
    quote: isNewToThem ? (lead.message ?? undefined) : undefined,
  });
}
