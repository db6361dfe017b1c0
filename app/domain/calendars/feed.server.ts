import type { ICalEventData } from "ical-generator";
import { DAY_MS, fromNow } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { randomToken } from "~/platform/secrets.server";
import { isSameSecret, sign } from "~/platform/signing.server";
import type { Actor } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { found } from "../basics/errors";
import { fullName } from "../basics/format";
import { hasTime } from "../basics/interval";
import { serviceName } from "../catalog/services";
import { settings, siteUrl, storeSettings } from "../settings/store.server";
import { ON_THE_CALENDAR } from "./free-time.server";
import { eventUid, writeCalendar } from "./invitation.server";

const HISTORY_MS = 30 * DAY_MS;
const MAX_EVENTS = 5000;

function feedToken(): string | null {
  const { salt } = settings().calendarFeed;
  return salt && sign("calendar-feed", salt);
}

export function feedAddress(): string | null {
  const token = feedToken();
  return token && siteUrl(`/calendar.ics?token=${token}`);
}

/** Either way, any earlier address stops working. */
export function switchFeed(actor: Actor, isOn: boolean): Promise<void> {
  return transact(async (tx) => {
    await storeSettings(tx, "calendarFeed", { salt: isOn ? randomToken() : null });
    await recordAudit(tx, {
      actor,
      action: isOn ? "calendar.feed_issued" : "calendar.feed_revoked",
      summary: isOn ? "Issued a new calendar feed address" : "Revoked the calendar feed",
    });
  });
}

async function sessionEvents(since: Date): Promise<ICalEventData[]> {
  const sessions = await db.consultingSession.findMany({
    where: { ...ON_THE_CALENDAR, startsAt: { gte: since } },
    include: { user: { select: { firstName: true, lastName: true, email: true } } },
    orderBy: { startsAt: "asc" },
    take: MAX_EVENTS,
  });
  return sessions.filter(hasTime).map((session) => ({
    id: eventUid(session.id),
    sequence: session.inviteSequence ?? 0,
    start: session.startsAt,
    end: session.endsAt,
    summary: `${fullName(session.user)}: ${serviceName(session.service)}`,
    description: session.user.email,
    location: session.calendlyInviteeUri ? null : settings().scheduling.meetingLink,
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
  const expected = feedToken();
  found(expected && isSameSecret(token, expected) ? token : null, "calendar feed");
  const since = fromNow(-HISTORY_MS);
  const events = [...(await sessionEvents(since)), ...(await internalEvents(since))];
  return writeCalendar(events, { name: settings().site.name });
}
