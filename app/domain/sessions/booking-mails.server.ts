import { now } from "~/platform/clock";
import type { ConsultingSession, Tx, User } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { personFor } from "../accounts/clients.server";
import { dateAt } from "../basics/days";
import { formatCount, formatInstant, fullName } from "../basics/format";
import type { Interval } from "../basics/interval";
import { agencyCalendar } from "../calendars/calendar.server";
import { writeInvitation } from "../calendars/invitation.server";
import { serviceName } from "../catalog/store.server";
import type { MailContent } from "../mail/content";
import { mailAgency, mailUser } from "../mail/outbox.server";
import { settings, timeZoneOf } from "../settings/store.server";
import { canClientChange, changeDeadline } from "./booking-rules";
import { type CancelOutcome, describeOutcome } from "./cancel-outcome";

export type Booking = ConsultingSession & Interval;

type Change = "confirmed" | "moved" | "cancelled";
type Facts = NonNullable<MailContent["facts"]>;

const SESSIONS_BUTTON = { label: "View your sessions", path: "/consultant/sessions" };

function bookingFacts(booking: Booking, zone: string): Facts {
  return [
    ["When", formatInstant(booking.startsAt, zone)],
    ["Service", serviceName(booking.service)],
    ["Length", formatCount(booking.minutes, "minute")],
  ];
}

/** Calendly gives its own bookings their place. */
async function placeFacts(tx: Tx, booking: Booking): Promise<Facts> {
  const { meetingLink } = await agencyCalendar(tx);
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
  const { meetingLink } = await agencyCalendar(tx);
  return writeInvitation({ method, sequence, session: booking, client, meetingLink });
}

function tellAgency(tx: Tx, booking: Booking, client: User, change: Change): Promise<void> {
  const { timeZone } = settings().site;
  const verb = change === "confirmed" ? "booked" : change;
  return mailAgency(tx, {
    subject: `${fullName(client)} ${verb} a session`,
    heading: `${fullName(client)} ${verb} a session`,
    paragraphs: [],
    facts: [["Client", client.email], ...bookingFacts(booking, timeZone)],
    button: {
      label: "Open the calendar",
      path: `/admin/calendar?day=${dateAt(booking.startsAt, timeZone)}`,
    },
    replyTo: client.email,
  });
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

/** Mails the client, with the invitation, and the agency too if the change was the client's. */
async function mailNews(tx: Tx, news: BookingNews): Promise<void> {
  const { actor, booking, change, paragraph, moreFacts } = news;
  const client = await personFor(tx, booking);
  const zone = timeZoneOf(client);
  await mailUser(tx, client.id, {
    subject: `Session ${change}: ${formatInstant(booking.startsAt, zone)}`,
    heading: change === "moved" ? "Your session has a new time" : `Your session is ${change}`,
    paragraphs: [paragraph],
    facts: [...bookingFacts(booking, zone), ...moreFacts],
    button: SESSIONS_BUTTON,
    invitation: await nextInvitation(tx, { booking, client, change }),
  });
  if (!isAgency(actor)) await tellAgency(tx, booking, client, change);
}

export async function mailNewTime(
  tx: Tx,
  news: { actor: Principal; booking: Booking; change: "confirmed" | "moved" },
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

export async function mailReminder(tx: Tx, booking: Booking, heading: string): Promise<void> {
  const person = await personFor(tx, booking);
  const zone = timeZoneOf(person);
  await mailUser(tx, person.id, {
    subject: `Reminder: your session on ${formatInstant(booking.startsAt, zone)}`,
    heading,
    paragraphs: [],
    facts: [...bookingFacts(booking, zone), ...(await placeFacts(tx, booking))],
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
    facts: bookingFacts(booking, zone),
    button: SESSIONS_BUTTON,
  });
}
