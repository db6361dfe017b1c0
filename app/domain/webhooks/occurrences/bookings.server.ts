import { dateAt } from "../../basics/days";
import { formatInstant, fullName } from "../../basics/format";
import { serviceName } from "../../catalog/store.server";
import type { BookingTimes, IntroCallDetails, SessionDetails } from "../../events/details";
import { leadPath } from "../../leads/lead";
import { settings, siteUrl } from "../../settings/store.server";
import { namedClient } from "./client.server";
import type { Describe } from "./occurrence";

type Change = "Booked" | "Moved" | "Cancelled";

function bookingLine(change: Change, what: string, { startsAt }: BookingTimes): string {
  const when = formatInstant(startsAt, settings().site.timeZone);
  return `${change}: ${what}, ${change === "Moved" ? "now " : ""}on ${when}`;
}

function calendarUrl({ startsAt }: BookingTimes): string {
  return siteUrl(`/admin/calendar?day=${dateAt(new Date(startsAt), settings().site.timeZone)}`);
}

/** One that only changes hands has not moved. */
function keepsItsTime({ startsAt, previousStartsAt }: BookingTimes): boolean {
  return startsAt === previousStartsAt;
}

/** Its event has no details for a session that never had a time, or that was a no-show. */
export function describeSession(change: Change): Describe {
  return async (reader, { clientId, subjectId: sessionId, details }) => {
    if (!details) return null;
    const { isTest, ...booking } = details as SessionDetails;
    if (isTest || keepsItsTime(booking)) return null;
    const client = await namedClient(reader, clientId);
    if (!client) return null;

    const what = `${serviceName(booking.service)} session with ${client.name}`;
    return {
      data: { kind: "session", sessionId, ...client.data, ...booking, url: calendarUrl(booking) },
      summary: bookingLine(change, what, booking),
      about: client.about,
    };
  };
}

/** Deleting a lead cancels their call, which is then told without their name. */
export function describeIntroCall(change: Change): Describe {
  return async (reader, { subjectId: leadId, details }) => {
    if (!details || !leadId) return null;
    const call = details as IntroCallDetails;
    const lead = await reader.lead.findUnique({ where: { id: leadId } });
    if (lead?.status === "spam" || keepsItsTime(call)) return null;

    const leadName = lead && fullName(lead);
    const url = lead ? siteUrl(leadPath(leadId)) : calendarUrl(call);
    return {
      data: { kind: "introCall", leadId, leadName, ...call, url },
      summary: bookingLine(change, `Intro call with ${leadName ?? "a deleted lead"}`, call),
      about: { leadId: lead?.id },
    };
  };
}
