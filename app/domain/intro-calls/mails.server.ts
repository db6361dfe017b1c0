/** Mail to the visitor. It holds nothing that they typed, not even a name, so it cannot relay spam. */
import type { IntroCall, Tx } from "~/platform/db/client.server";
import { formatCount, formatInstant } from "../basics/format";
import { minutesIn } from "../basics/interval";
import { hasTeam, readCalendar } from "../calendars/calendar.server";
import { HOLD_MINUTES } from "../calendars/free-time.server";
import { writeInvitation } from "../calendars/invitation.server";
import type { MailContent } from "../mail/content";
import { dropUnsentMail, queueMail } from "../mail/outbox.server";
import { INTRO_CALL_PATH } from "../pages/addresses";
import { offersIntroCalls } from "../pages/intro-offer.server";
import { settings } from "../settings/store.server";

export type CallChange = "booked" | "moved" | "cancelled";

type Facts = NonNullable<MailContent["facts"]>;

export interface Host {
  /** Null on a site of one, and once they have left. */
  consultant: string | null;
  meetingLink: string | null;
}

export async function hostOf(reader: Tx, { calendarId }: IntroCall): Promise<Host> {
  const { holder, name, meetingLink } = await readCalendar(reader, calendarId);
  return { consultant: holder && (await hasTeam(reader)) ? name : null, meetingLink };
}

export function callFacts(call: IntroCall, zone: string, host?: Host): Facts {
  const facts: [string, string | null | undefined][] = [
    ["When", formatInstant(call.startsAt, zone)],
    ["Length", formatCount(minutesIn(call), "minute")],
    ["Consultant", host?.consultant],
    ["Meeting link", host?.meetingLink],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

function howToJoin({ meetingLink }: Host): string[] {
  return meetingLink ? [] : ["We will write to you before the call to say how to join it."];
}

export function mailRequestLink(tx: Tx, call: IntroCall): Promise<void> {
  const hold = call.heldUntil
    ? `We hold the time for ${HOLD_MINUTES} minutes. After that you can still confirm, unless somebody has taken it.`
    : "The time is yours once you confirm, unless somebody takes it first.";
  return queueMail(
    tx,
    { email: call.email },
    {
      subject: `Confirm your intro call with ${settings().site.name}`,
      heading: "Confirm your intro call",
      paragraphs: [hold, "If you did not ask for a call, ignore this email and none is booked."],
      facts: callFacts(call, call.timeZone),
      button: { label: "Confirm the call", introCallId: call.id, isAwaited: true },
    },
  );
}

const WORDS: Record<CallChange, { subject: string; heading: string }> = {
  booked: { subject: "Intro call booked", heading: "Your intro call is booked" },
  moved: { subject: "Intro call changed", heading: "Your intro call has changed" },
  cancelled: { subject: "Intro call cancelled", heading: "Your intro call is cancelled" },
};

function standingCall(call: IntroCall, host: Host): Omit<MailContent, "heading"> {
  return {
    paragraphs: [...howToJoin(host), "You can move or cancel it until it starts."],
    facts: callFacts(call, call.timeZone, host),
    button: { label: "Move or cancel", introCallId: call.id },
  };
}

function cancelledCall(call: IntroCall): Omit<MailContent, "heading"> {
  const again = { label: "Book Another Time", path: INTRO_CALL_PATH };
  return {
    paragraphs: ["This time is no longer kept for you. If that seems wrong, reply to this email."],
    facts: callFacts(call, call.timeZone),
    button: offersIntroCalls(settings()) ? again : undefined,
  };
}

/** With the invitation. What still waits to go out about the call is out of date, and is dropped. */
export async function mailVisitor(tx: Tx, call: IntroCall, change: CallChange): Promise<void> {
  const { id, email } = call;
  await dropUnsentMail(tx, { content: { path: "$.button.introCallId", equals: id } });
  const host = await hostOf(tx, call);
  const { subject, heading } = WORDS[change];
  await queueMail(
    tx,
    { email },
    {
      subject: `${subject}: ${formatInstant(call.startsAt, call.timeZone)}`,
      heading,
      ...(change === "cancelled" ? cancelledCall(call) : standingCall(call, host)),
      invitation: writeInvitation({
        ...host,
        method: change === "cancelled" ? "CANCEL" : "REQUEST",
        sequence: call.inviteSequence,
        meeting: call,
        title: "Intro call",
        description: "To move or cancel it, use the link in our email.",
        guest: { email },
      }),
    },
  );
}

export async function mailReminder(tx: Tx, call: IntroCall, heading: string): Promise<void> {
  const subject = `Reminder: your intro call on ${formatInstant(call.startsAt, call.timeZone)}`;
  const content = standingCall(call, await hostOf(tx, call));
  await queueMail(tx, { email: call.email }, { subject, heading, ...content });
}
