import type { ICalEventData } from "ical-generator";
import { DAY_MS, fromNow } from "~/platform/clock";
import { type Calendar, db, transact } from "~/platform/db/client.server";
import { randomToken } from "~/platform/secrets.server";
import { isSameSecret, sign } from "~/platform/signing.server";
import type { Principal } from "../access/principal";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { recordAudit } from "../audit/record.server";
import { found } from "../basics/errors";
import { fullName } from "../basics/format";
import { hasTime } from "../basics/interval";
import { serviceName } from "../catalog/store.server";
import { settings, siteUrl } from "../settings/store.server";
import { listCalendars, managedCalendar, type StaffCalendar } from "./calendar.server";
import { blocksOf, ON_THE_CALENDAR } from "./free-time.server";
import { eventUid, writeCalendar } from "./invitation.server";

const HISTORY_MS = 30 * DAY_MS;
const MAX_EVENTS = 5000;

function feedToken({ feedSalt }: Pick<Calendar, "feedSalt">): string | null {
  return feedSalt && sign("calendar-feed", feedSalt);
}

export async function feedAddress(
  actor: Principal,
  calendarId?: string | null,
): Promise<string | null> {
  const token = feedToken(await managedCalendar(db, actor, calendarId));
  return token && siteUrl(`/calendar.ics?token=${token}`);
}

/** Either way, any earlier address stops working. */
export function switchFeed(
  actor: Principal,
  isOn: boolean,
  calendarId?: string | null,
): Promise<void> {
  return transact(async (tx) => {
    const { id } = await managedCalendar(tx, actor, calendarId);
    await tx.calendar.update({ where: { id }, data: { feedSalt: isOn ? randomToken() : null } });
    await recordAudit(tx, {
      actor,
      action: isOn ? "calendar.feed_issued" : "calendar.feed_revoked",
      summary: isOn ? "Issued a new calendar feed address" : "Revoked the calendar feed",
      subjectId: id,
    });
  });
}

async function sessionEvents(
  { id: calendarId, meetingLink }: StaffCalendar,
  since: Date,
): Promise<ICalEventData[]> {
  const sessions = await db.consultingSession.findMany({
    where: { ...ON_THE_CALENDAR, calendarId, startsAt: { gte: since } },
    include: { client: CLIENT_COLUMNS },
    orderBy: { startsAt: "asc" },
    take: MAX_EVENTS,
  });
  return sessions.filter(hasTime).map((session) => ({
    id: eventUid(session.id),
    sequence: session.inviteSequence ?? 0,
    start: session.startsAt,
    end: session.endsAt,
    summary: `${labelClient(session.client).name}: ${serviceName(session.service)}`,
    description: labelClient(session.client).email,
    location: session.calendlyInviteeUri ? null : meetingLink,
  }));
}

async function introCallEvents(
  { id: calendarId, meetingLink }: StaffCalendar,
  since: Date,
): Promise<ICalEventData[]> {
  const calls = await db.introCall.findMany({
    where: { status: "booked", calendarId, endsAt: { gte: since } },
    include: { lead: { select: { firstName: true, lastName: true } } },
    orderBy: { endsAt: "asc" },
    take: MAX_EVENTS,
  });
  return calls.map((call) => ({
    id: eventUid(call.id),
    sequence: call.inviteSequence,
    start: call.startsAt,
    end: call.endsAt,
    summary: `${call.lead ? fullName(call.lead) : call.email}: Intro call`,
    description: call.email,
    location: meetingLink,
  }));
}

async function internalEvents({ id }: StaffCalendar, since: Date): Promise<ICalEventData[]> {
  const blocks = await db.calendarBlock.findMany({
    where: { ...blocksOf([id]), kind: "internal", endsAt: { gte: since } },
    orderBy: { endsAt: "asc" },
    take: MAX_EVENTS,
  });
  return blocks.map(({ id, title, startsAt, endsAt }) => ({
    id: eventUid(id),
    start: startsAt,
    end: endsAt,
    summary: title,
  }));
}

/** Sessions, intro calls and internal events, from a month back. A wrong token looks like no feed at all. */
export async function writeFeed(token: string): Promise<string> {
  const calendars = await listCalendars(db);
  const isItsToken = (calendar: StaffCalendar): boolean => {
    const expected = feedToken(calendar);
    return expected !== null && isSameSecret(token, expected);
  };
  const calendar = found(calendars.find(isItsToken), "calendar feed");
  const since = fromNow(-HISTORY_MS);
  const events = [
    ...(await sessionEvents(calendar, since)),
    ...(await introCallEvents(calendar, since)),
    ...(await internalEvents(calendar, since)),
  ];
  const { name } = settings().site;
  return writeCalendar(events, { name: calendars.length > 1 ? `${name}: ${calendar.name}` : name });
}
