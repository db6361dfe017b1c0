import ical, {
  ICalAttendeeStatus,
  ICalCalendarMethod,
  type ICalEventData,
  ICalEventStatus,
} from "ical-generator";
import { now } from "~/platform/clock";
import { asciiAddress } from "~/platform/email-address";
import { fullName } from "../basics/format";
import type { Interval } from "../basics/interval";
import { serviceName } from "../catalog/store.server";
import type { MailContent } from "../mail/content";
import { settings, siteUrl } from "../settings/store.server";

type Invitation = NonNullable<MailContent["invitation"]>;

/** Leaves out the site's host name, which can change while the booking stands. */
export function eventUid(id: string): string {
  return `${id}@hourbank`;
}

export function writeCalendar(
  events: ICalEventData[],
  heading: { method: ICalCalendarMethod } | { name: string },
): string {
  const calendar = ical({
    ...heading,
    prodId: { company: "Hourbank", product: "Scheduling", language: "EN" },
    events: events.map((event) => ({ stamp: now(), ...event })),
  });
  // The library leaves off the last line's ending.
  return `${calendar.toString()}\r\n`;
}

/** The format has no way to put a double quote inside a quoted name. */
function commonName(name: string): string {
  return name.replaceAll('"', "'").replaceAll("\\", "/");
}

/** A `mailto:` address is ASCII. */
function mailbox(address: string): string {
  return asciiAddress(address) ?? address;
}

interface InvitationDetails {
  method: Invitation["method"];
  sequence: number;
  session: Interval & { id: string; service: string };
  client: { firstName: string; lastName: string; email: string };
  meetingLink: string | null;
  /** Null on a site of one. */
  consultant: string | null;
}

export function writeInvitation(details: InvitationDetails): Invitation {
  const { method, sequence, session, client, meetingLink, consultant } = details;
  const { site } = settings();
  const event: ICalEventData = {
    id: eventUid(session.id),
    sequence,
    start: session.startsAt,
    end: session.endsAt,
    summary: `${serviceName(session.service)} session with ${consultant ? `${consultant} of ` : ""}${site.name}`,
    description: `See your session: ${siteUrl("/consultant/sessions")}`,
    location: meetingLink,
    status: method === "CANCEL" ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
    organizer: { name: commonName(site.name), email: mailbox(site.email) },
    attendees: [
      {
        name: commonName(fullName(client)),
        email: mailbox(client.email),
        status: ICalAttendeeStatus.ACCEPTED,
      },
    ],
  };
  return { method, content: writeCalendar([event], { method: ICalCalendarMethod[method] }) };
}
