import { FixedOffsetZone, IANAZone, type Zone } from "luxon";
import ical, { type VEvent } from "node-ical";
import type { CalendarParts } from "./components";

/** node-ical gives Outlook's unnamed zones the process's own, unless it has their rules. */
const UNNAMED = /^(tzone:|customized time zone|\(no tz description\))/i;
const BY_RULES = "Customized Time Zone";

function toZone(name: string | undefined): Zone | null {
  if (!name) return null;
  const offset = /^(?:GMT|UTC)?([+-]\d\d?)(?::?(\d\d))?$/i.exec(name);
  if (offset) return FixedOffsetZone.parseSpecifier(`UTC${offset[1]}:${offset[2] ?? "00"}`);
  return IANAZone.isValidZone(name) ? IANAZone.create(name) : null;
}

/** The library knows the Windows names, and can match rules to a zone, but only while parsing. */
function askLibrary(name: string, year: number, rules?: string[]): Zone | null {
  const lines = [
    "BEGIN:VCALENDAR",
    ...(rules ? ["BEGIN:VTIMEZONE", `TZID:${name}`, ...rules, "END:VTIMEZONE"] : []),
    "BEGIN:VEVENT",
    "UID:probe",
    `DTSTART;TZID="${name}":${year}0115T120000`,
    "END:VEVENT",
    "END:VCALENDAR",
  ];
  try {
    const probe = ical.sync.parseICS(lines.join("\r\n")).probe as VEvent | undefined;
    return toZone(probe?.start.tz);
  } catch {
    return null;
  }
}

/** The zone that a TZID means: an IANA name, a Windows name, or the file's own rules. */
export function resolveZone(
  name: string,
  zones: CalendarParts["zones"],
  year: number,
): Zone | null {
  const byName = UNNAMED.test(name) ? null : (toZone(name) ?? askLibrary(name, year));
  // Some programs put a prefix before the IANA name, as in /mozilla.org/20070129_1/Europe/Berlin.
  const bySuffix = byName ?? toZone(/\/([A-Z]\w+(?:\/[\w+-]+){1,2})$/.exec(name.slice(-80))?.[1]);
  const rules = zones.get(name);
  return bySuffix ?? (rules ? askLibrary(BY_RULES, year, rules) : null);
}
