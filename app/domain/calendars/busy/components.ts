/** Splits iCalendar text into its events and zones, whatever BEGIN or END lines they lack. */
import { DomainError } from "../../basics/errors";
import { parameterOf, propertiesIn, type Property } from "./properties";

export interface Entry {
  properties: Property[];
  /** The properties of the calendar that holds it. A file may have several. */
  calendar: Property[];
}

export interface ZoneDefinition {
  properties: Property[];
  /** Its STANDARD and DAYLIGHT parts. */
  observances: Property[][];
}

export interface CalendarParts {
  events: Entry[];
  freeBusyLists: Entry[];
  zones: ZoneDefinition[];
}

/** The components that stand directly in a calendar, and so end the one before them. */
const OUTER = /^V(CALENDAR|EVENT|FREEBUSY|TIMEZONE|TODO|JOURNAL|AVAILABILITY)$/;
const INNER = /^(STANDARD|DAYLIGHT|AVAILABLE|PARTICIPANT|V(ALARM|VENUE|LOCATION|RESOURCE)|X-\S+)$/;

/** Descriptions and guest lists are most of a real file, and say nothing of busy time. */
const KEPT = new Set(
  `UID SEQUENCE SUMMARY STATUS TRANSP X-MICROSOFT-CDO-BUSYSTATUS DTSTART DTEND DURATION RRULE EXRULE
  RDATE EXDATE RECURRENCE-ID FREEBUSY TZID X-LIC-LOCATION TZOFFSETFROM TZOFFSETTO METHOD
  X-WR-TIMEZONE TIMEZONE-ID X-WR-CALNAME X-OWNER`.split(/\s+/),
);

/** Nor do the lines that state a default, which most events have. */
const DEFAULTS = new Set(["SEQUENCE:0", "STATUS:CONFIRMED", "TRANSP:OPAQUE"]);

function isKept(property: Property): boolean {
  const { name, value } = property;
  if (name !== "ATTENDEE") return KEPT.has(name) && !DEFAULTS.has(`${name}:${value}`);
  return parameterOf(property, "PARTSTAT")?.toUpperCase() === "DECLINED";
}

class Splitter {
  readonly parts: CalendarParts = { events: [], freeBusyLists: [], zones: [] };
  /** Whether the last BEGIN or END line was a calendar's end. */
  isWhole = false;
  private calendar: Property[] = [];
  private outer: Property[] | null = null;
  private inner: Property[] | null = null;
  private zone: ZoneDefinition | null = null;
  /** Properties since the last component, which are an event's if its BEGIN line is missing. */
  private loose: Property[] = [];

  take(property: Property): void {
    if (property.name === "BEGIN") this.begin(property.value.toUpperCase());
    else if (property.name === "END") this.end(property.value.toUpperCase());
    else if (isKept(property)) (this.inner ?? this.outer ?? this.loose).push(property);
  }

  private begin(kind: string): void {
    if (INNER.test(kind)) {
      this.inner = [];
      this.zone?.observances.push(this.inner);
    }
    if (!OUTER.test(kind)) return;
    this.closeOuter();
    this.isWhole = false;
    if (kind === "VCALENDAR") {
      this.calendar = [];
      return;
    }
    this.outer = [];
    const entry = { properties: this.outer, calendar: this.calendar };
    if (kind === "VEVENT") this.parts.events.push(entry);
    if (kind === "VFREEBUSY") this.parts.freeBusyLists.push(entry);
    if (kind === "VTIMEZONE") {
      this.zone = { properties: this.outer, observances: [] };
      this.parts.zones.push(this.zone);
    }
  }

  private end(kind: string): void {
    if (INNER.test(kind)) this.inner = null;
    // Some programs write a comment straight after the last line.
    this.isWhole = kind.startsWith("VCALENDAR") || (this.isWhole && !OUTER.test(kind));
    if (kind === "VEVENT" && !this.outer && this.loose.length > 0) {
      this.parts.events.push({ properties: this.loose, calendar: this.calendar });
    }
    if (OUTER.test(kind) || this.isWhole) this.closeOuter();
  }

  private closeOuter(): void {
    for (const property of this.loose) this.calendar.push(property);
    this.loose = [];
    this.outer = this.inner = this.zone = null;
  }
}

export function splitCalendar(text: string): CalendarParts {
  if (!text.trim()) throw new DomainError("That is not an iCalendar (.ics) file: it is empty.");
  if (text.startsWith("PK\u0003\u0004")) {
    throw new DomainError("That is a ZIP archive. Unpack it, and choose the .ics file inside.");
  }
  if (!/^[ \t\ufeff]*BEGIN: ?VCALENDAR/im.test(text)) {
    throw new DomainError("That is not an iCalendar (.ics) file.");
  }
  const splitter = new Splitter();
  for (const property of propertiesIn(text)) splitter.take(property);
  // Half a download would free the times of the other half.
  if (!splitter.isWhole) {
    throw new DomainError("The calendar is cut short: it has no END:VCALENDAR line.");
  }
  return splitter.parts;
}
