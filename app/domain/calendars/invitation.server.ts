import ical, {
  ICalAttendeeStatus,
  ICalCalendarMethod,
  type ICalEventData,
  ICalEventStatus,
} from "ical-generator";
import { now } from "~/platform/clock";
import { asciiAddress } from "~/platform/email-address";
import type { Interval } from "../basics/interval";
import type { MailContent } from "../mail/content";
import { settings } from "../settings/store.server";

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
  meeting: Interval & { id: string };
  /** Such as "Intro call". With whom is added. */
  title: string;
  description: string;
  guest: { name?: string; email: string };
  meetingLink: string | null;
  /** Null on a site of one. */
  consultant: string | null;
}

export function writeInvitation(details: InvitationDetails): Invitation {
  const { method, sequence, meeting, title, description, guest, meetingLink, consultant } = details;
  const { site } = settings();
  const event: ICalEventData = {
    id: eventUid(meeting.id),
    sequence,
    start: meeting.startsAt,
    end: meeting.endsAt,
    summary: `${title} with ${consultant ? `${consultant} of ` : ""}${site.name}`,
    description,
    location: meetingLink,
    status: method === "CANCEL" ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
    organizer: { name: commonName(site.name), email: mailbox(site.email) },
    attendees: [
      {
        name: guest.name && commonName(guest.name),
        email: mailbox(guest.email),
        status: ICalAttendeeStatus.ACCEPTED,
      },
    ],
  };
  return { method, content: writeCalendar([event], { method: ICalCalendarMethod[method] }) };
}
