import type { ICalEventData } from "ical-generator";
import { DAY_MS, fromNow } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { randomToken } from "~/platform/secrets.server";
import { isSameSecret, sign } from "~/platform/signing.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { recordAudit } from "../audit/record.server";
import { found } from "../basics/errors";
import { hasTime } from "../basics/interval";
import { serviceName } from "../catalog/store.server";
import { settings, siteUrl } from "../settings/store.server";
import { agencyCalendar, changeCalendar, type StaffCalendar } from "./calendar.server";
import { ON_THE_CALENDAR } from "./free-time.server";
import { eventUid, writeCalendar } from "./invitation.server";

const HISTORY_MS = 30 * DAY_MS;
const MAX_EVENTS = 5000;

function feedToken({ feedSalt }: StaffCalendar): string | null {
  return feedSalt && sign("calendar-feed", feedSalt);
}

export async function feedAddress(actor: Principal): Promise<string | null> {
  authorize(actor, "calendar.manage");
  const token = feedToken(await agencyCalendar(db));
  return token && siteUrl(`/calendar.ics?token=${token}`);
}

/** Either way, any earlier address stops working. */
export async function switchFeed(actor: Principal, isOn: boolean): Promise<void> {
  authorize(actor, "calendar.manage");
  return transact(async (tx) => {
    await changeCalendar(tx, { feedSalt: isOn ? randomToken() : null });
    await recordAudit(tx, {
      actor,
      action: isOn ? "calendar.feed_issued" : "calendar.feed_revoked",
      summary: isOn ? "Issued a new calendar feed address" : "Revoked the calendar feed",
    });
  });
}

async function sessionEvents(
  { meetingLink }: StaffCalendar,
  since: Date,
): Promise<ICalEventData[]> {
  const sessions = await db.consultingSession.findMany({
    where: { ...ON_THE_CALENDAR, startsAt: { gte: since } },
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

async function internalEvents(since: Date): Promise<ICalEventData[]> {
  const blocks = await db.calendarBlock.findMany({
    where: { kind: "internal", endsAt: { gte: since } },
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

/** Sessions and internal events, from a month back. A wrong token looks like no feed at all. */
export async function writeFeed(token: string): Promise<string> {
  const calendar = await agencyCalendar(db);
  const expected = feedToken(calendar);
  found(expected && isSameSecret(token, expected) ? token : null, "calendar feed");
  const since = fromNow(-HISTORY_MS);
  const events = [...(await sessionEvents(calendar, since)), ...(await internalEvents(since))];
  return writeCalendar(events, { name: settings().site.name });
}
