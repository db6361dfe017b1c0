import { now } from "~/platform/clock";
import type { ConsultingSession, Tx, User } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { personFor } from "../accounts/clients.server";
import { FIRST_CALENDAR_ID } from "../accounts/staff.server";
import { dateAt } from "../basics/days";
import { formatCount, formatInstant, fullName } from "../basics/format";
import type { Interval } from "../basics/interval";
import {
  hasTeam,
  listenerOf,
  readCalendar,
  type StaffCalendar,
} from "../calendars/calendar.server";
import { writeInvitation } from "../calendars/invitation.server";
import { serviceName } from "../catalog/store.server";
import type { MailContent } from "../mail/content";
import { mailAgency, mailUser, type NewMail, queueMail } from "../mail/outbox.server";
import { settings, siteUrl, timeZoneOf } from "../settings/store.server";
import { canClientChange, changeDeadline } from "./booking-rules";
import { type CancelOutcome, describeOutcome } from "./cancel-outcome";

export type Booking = ConsultingSession & Interval;

export type TimeChange = "confirmed" | "moved" | "reassigned";
type Change = TimeChange | "cancelled";
type Facts = NonNullable<MailContent["facts"]>;

const SESSIONS_BUTTON = { label: "View your sessions", path: "/consultant/sessions" };

const HEADINGS: Record<Change, string> = {
  confirmed: "Your session is confirmed",
  moved: "Your session has a new time",
  reassigned: "Your session has a new consultant",
  cancelled: "Your session is cancelled",
};

function calendarOf(tx: Tx, { calendarId }: Booking): Promise<StaffCalendar> {
  return readCalendar(tx, calendarId ?? FIRST_CALENDAR_ID);
}

/** Null on a site of one. */
async function consultantName(tx: Tx, booking: Booking): Promise<string | null> {
  const { holder } = await calendarOf(tx, booking);
  return holder && (await hasTeam(tx)) ? fullName(holder) : null;
}

async function bookingFacts(
  tx: Tx,
  booking: Booking,
  zone: string,
  change?: Change,
): Promise<Facts> {
  const facts: Facts = [
    ["When", formatInstant(booking.startsAt, zone)],
    ["Service", serviceName(booking.service)],
    ["Length", formatCount(booking.minutes, "minute")],
  ];
  // News of another consultant names them, even if they are now the only one.
  const consultant =
    change === "reassigned"
      ? (await calendarOf(tx, booking)).name
      : await consultantName(tx, booking);
  return consultant ? [...facts, ["Consultant", consultant]] : facts;
}

/** Calendly gives its own bookings their place. */
async function placeFacts(tx: Tx, booking: Booking): Promise<Facts> {
  const { meetingLink } = await calendarOf(tx, booking);
  return meetingLink && !booking.calendlyInviteeUri ? [["Meeting link", meetingLink]] : [];
}

/** Each invitation for a session has the same UID and the next SEQUENCE. */
async function nextInvitation(
  tx: Tx,
  { booking, client, change }: { booking: Booking; client: User; change: Change },
): Promise<MailContent["invitation"]> {
  // Calendly invites to its own bookings, and a second invitation would show the session twice.
  const isOursToSend = change !== "cancelled" && !booking.calendlyInviteeUri;
  if (booking.inviteSequence === null && !isOursToSend) return undefined;

  const sequence = (booking.inviteSequence ?? -1) + 1;
  await tx.consultingSession.update({
    where: { id: booking.id },
    data: { inviteSequence: sequence },
  });
  const method = change === "cancelled" ? "CANCEL" : "REQUEST";
  const { meetingLink } = await calendarOf(tx, booking);
  const consultant = await consultantName(tx, booking);
  return writeInvitation({
    method,
    sequence,
    meeting: booking,
    title: `${serviceName(booking.service)} session`,
    description: `See your session: ${siteUrl(SESSIONS_BUTTON.path)}`,
    guest: { name: fullName(client), email: client.email },
    meetingLink,
    consultant,
  });
}

/** A consultant hears of every change but their own, and the agency's address only of a client's. */
async function tellStaff(
  tx: Tx,
  { actor, booking }: { actor: Principal; booking: Booking },
  headingFor: (client: string) => string,
): Promise<void> {
  const listener = await listenerOf(tx, await calendarOf(tx, booking));
  if (listener ? listener.id === actor.id : isAgency(actor)) return;
  const client = await personFor(tx, booking);
  const zone = timeZoneOf(listener);
  const heading = headingFor(fullName(client));
  const mail: NewMail = {
    subject: heading,
    heading,
    paragraphs: [],
    facts: [["Client", client.email], ...(await bookingFacts(tx, booking, zone))],
    button: {
      label: "Open the calendar",
      path: `/admin/calendar?day=${dateAt(booking.startsAt, zone)}`,
    },
    replyTo: client.email,
  };
  await (listener ? queueMail(tx, listener, mail) : mailAgency(tx, mail));
}

function staffHeading({ actor, change }: BookingNews, client: string): string {
  if (change === "reassigned") return `A session with ${client} is now yours`;
  const verb = change === "confirmed" ? "booked" : change;
  return isAgency(actor) ? `A session with ${client} was ${verb}` : `${client} ${verb} a session`;
}

/** `booking` is as it was before it changed hands. */
export function mailFormerConsultant(
  tx: Tx,
  news: { actor: Principal; booking: Booking; successor: string },
): Promise<void> {
  return tellStaff(
    tx,
    news,
    (client) => `Your session with ${client} has gone to ${news.successor}`,
  );
}

function changePolicy(booking: Booking): string {
  const { scheduling, site } = settings();
  const hours = scheduling.cancellationNoticeHours;
  return canClientChange(booking, hours, now())
    ? `You can move or cancel it yourself until ${changeDeadline(hours)}.`
    : `To move or cancel it, please call us at ${site.phone}.`;
}

interface BookingNews {
  actor: Principal;
  booking: Booking;
  change: Change;
  paragraph: string;
  moreFacts: Facts;
}

/** Mails the client, with the invitation, and whoever on the staff should know. */
async function mailNews(tx: Tx, news: BookingNews): Promise<void> {
  const { booking, change, paragraph, moreFacts } = news;
  const client = await personFor(tx, booking);
  const zone = timeZoneOf(client);
  await mailUser(tx, client.id, {
    subject: `Session ${change}: ${formatInstant(booking.startsAt, zone)}`,
    heading: HEADINGS[change],
    paragraphs: [paragraph],
    facts: [...(await bookingFacts(tx, booking, zone, change)), ...moreFacts],
    button: SESSIONS_BUTTON,
    invitation: await nextInvitation(tx, { booking, client, change }),
  });
  await tellStaff(tx, news, (name) => staffHeading(news, name));
}

export async function mailNewTime(
  tx: Tx,
  news: { actor: Principal; booking: Booking; change: TimeChange },
): Promise<void> {
  const { booking } = news;
  return mailNews(tx, {
    ...news,
    paragraph: changePolicy(booking),
    moreFacts: await placeFacts(tx, booking),
  });
}

export function mailCancellation(
  tx: Tx,
  {
    reason,
    outcome,
    ...news
  }: { actor: Principal; booking: Booking; reason: string; outcome: CancelOutcome },
): Promise<void> {
  const paragraph = describeOutcome(outcome, "client");
  return mailNews(tx, { ...news, change: "cancelled", paragraph, moreFacts: [["Reason", reason]] });
}

/** Withdraws the invitation to a session that was over before its booked time. */
export async function mailHeldEarly(tx: Tx, booking: Booking, heldAt: Date): Promise<void> {
  const client = await personFor(tx, booking);
  const zone = timeZoneOf(client);
  const bookedFor = formatInstant(booking.startsAt, zone);
  await mailUser(tx, client.id, {
    subject: `No longer booked: ${bookedFor}`,
    heading: "Your session took place early",
    paragraphs: [
      "The time that it was booked for is no longer kept for you. If that seems wrong, reply to this email.",
    ],
    facts: [
      ["Service", serviceName(booking.service)],
      ["Was booked for", bookedFor],
      ["Took place", formatInstant(heldAt, zone)],
      ["Time used", formatCount(booking.usedMinutes ?? 0, "minute")],
    ],
    button: SESSIONS_BUTTON,
    invitation: await nextInvitation(tx, { booking, client, change: "cancelled" }),
  });
}

/** Moves the invitation from one of a client's people to another. */
export async function mailPassedOn(
  tx: Tx,
  { booking, from, to }: { booking: Booking; from: User; to: User },
): Promise<void> {
  if (!from.isDisabled) {
    const zone = timeZoneOf(from);
    // By address alone, since closing an account deletes the mail that is filed under it.
    await queueMail(
      tx,
      { email: from.email },
      {
        subject: `No longer your session: ${formatInstant(booking.startsAt, zone)}`,
        heading: "Your session has passed to a manager",
        paragraphs: ["You are no longer expected at it."],
        facts: await bookingFacts(tx, booking, zone),
        invitation: await nextInvitation(tx, { booking, client: from, change: "cancelled" }),
      },
    );
  }
  const { inviteSequence } = await tx.consultingSession.findUniqueOrThrow({
    where: { id: booking.id },
  });
  const zone = timeZoneOf(to);
  await mailUser(tx, to.id, {
    subject: `Now your session: ${formatInstant(booking.startsAt, zone)}`,
    heading: "A colleague's session has passed to you",
    paragraphs: [`It was booked for ${fullName(from)}.`, changePolicy(booking)],
    facts: [...(await bookingFacts(tx, booking, zone)), ...(await placeFacts(tx, booking))],
    button: SESSIONS_BUTTON,
    invitation: await nextInvitation(tx, {
      booking: { ...booking, inviteSequence },
      client: to,
      change: "confirmed",
    }),
  });
}

export async function mailReminder(tx: Tx, booking: Booking, heading: string): Promise<void> {
  const person = await personFor(tx, booking);
  const zone = timeZoneOf(person);
  await mailUser(tx, person.id, {
    subject: `Reminder: your session on ${formatInstant(booking.startsAt, zone)}`,
    heading,
    paragraphs: [],
    facts: [...(await bookingFacts(tx, booking, zone)), ...(await placeFacts(tx, booking))],
    button: SESSIONS_BUTTON,
  });
}

export async function mailMissedSession(tx: Tx, booking: Booking): Promise<void> {
  const person = await personFor(tx, booking);
  const zone = timeZoneOf(person);
  await mailUser(tx, person.id, {
    subject: "We missed you at your session",
    heading: "We missed you at your session",
    paragraphs: ["Its time counts as used. If that seems wrong, reply to this email."],
    facts: await bookingFacts(tx, booking, zone),
    button: SESSIONS_BUTTON,
  });
}
