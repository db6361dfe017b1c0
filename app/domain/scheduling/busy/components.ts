/** Splits iCalendar text into its events and zones, leaving every value as it was written. */
import { DomainError } from "../../errors";

export interface Property {
  name: string;
  /** The TZID parameter. */
  zoneName: string | undefined;
  value: string;
}

export interface CalendarParts {
  events: Property[][];
  /** The lines of each VTIMEZONE, by its TZID. */
  zones: Map<string, string[]>;
}

/** Also decodes the UTF-16 that Windows editors save as "Unicode". */
export function decodeCalendar(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[mark] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

function unfold(text: string): string[] {
  return text
    .replace(/[\r\n]+/g, "\n")
    .replace(/\n[ \t]/g, "")
    .split("\n")
    .map((line) => line.trim());
}

/** The value starts at the first colon outside quotes. */
function valueStart(line: string): number {
  let isQuoted = false;
  for (let index = 0; index < line.length; index += 1) {
    if (line[index] === '"') isQuoted = !isQuoted;
    else if (line[index] === ":" && !isQuoted) return index + 1;
  }
  return line.length + 1;
}

function readProperty(line: string): Property {
  const name = (/^[\w-]*/.exec(line)?.[0] ?? "").toUpperCase();
  // Outlook leaves zone names with colons unquoted, but a date never holds one.
  const isZoned = /^(DTSTART|DTEND|EXDATE|RDATE|RECURRENCE-ID)$/.test(name);
  const start = isZoned ? line.lastIndexOf(":") + 1 : valueStart(line);
  const zone = isZoned ? /;TZID=(?:"([^"]*)"|([^;]*))/i.exec(line.slice(0, start - 1)) : null;
  return { name, zoneName: zone?.[1] ?? zone?.[2], value: line.slice(start).trim() };
}

function assertWhole(lines: string[]): void {
  if (!lines.find(Boolean)?.toUpperCase().startsWith("BEGIN:VCALENDAR")) {
    throw new DomainError("That is not an iCalendar (.ics) file.");
  }
  const lastMarker = lines.findLast((line) => /^(BEGIN|END):/i.test(line));
  if (!lastMarker?.toUpperCase().startsWith("END:VCALENDAR")) {
    throw new DomainError("The calendar is cut short: it has no END:VCALENDAR line.");
  }
}

export function splitCalendar(text: string): CalendarParts {
  const lines = unfold(text);
  assertWhole(lines);
  const parts: CalendarParts = { events: [], zones: new Map() };
  const open: string[] = [];
  let zoneLines: string[] = [];
  for (const line of lines.filter(Boolean)) {
    const property = readProperty(line);
    const { name, value } = property;
    if (name === "BEGIN") open.push(value.toUpperCase());
    const inside = open.at(-1);

    if (name === "BEGIN" && inside === "VEVENT") parts.events.push([]);
    else if (inside === "VEVENT") parts.events.at(-1)?.push(property);
    else if (name === "BEGIN" && inside === "VTIMEZONE") zoneLines = [];
    else if (name === "TZID") parts.zones.set(value.replace(/[\\"]/g, ""), zoneLines);
    else if (inside === "STANDARD" || inside === "DAYLIGHT") zoneLines.push(line);
    if (name === "END") open.pop();
  }
  return parts;
}
