/** Which events of a calendar count. */
import type { Entry } from "./components";
import { allNamed, parameterOf, valueOf } from "./properties";

function addressIn(text: string | undefined): string | undefined {
  return text?.toLowerCase().replace(/^mailto:/, "");
}

/** Google names a person's calendar after their address, and Outlook gives it as X-OWNER. */
function ownerHasDeclined({ properties, calendar }: Entry): boolean {
  const owner = addressIn(valueOf(calendar, "X-OWNER") ?? valueOf(calendar, "X-WR-CALNAME"));
  // Only the attendees who declined are kept.
  const declined = allNamed(properties, "ATTENDEE").flatMap((attendee) => [
    addressIn(attendee.value),
    addressIn(parameterOf(attendee, "EMAIL")),
  ]);
  return owner !== undefined && declined.includes(owner);
}

export function isFree(entry: Entry): boolean {
  const said = (name: string): string => valueOf(entry.properties, name)?.toUpperCase() ?? "";
  const isCancelled =
    /^CANCELL?ED$/.test(said("STATUS")) ||
    valueOf(entry.calendar, "METHOD")?.toUpperCase() === "CANCEL";
  if (isCancelled || ownerHasDeclined(entry)) return true;
  const shownAs = said("X-MICROSOFT-CDO-BUSYSTATUS");
  if (shownAs === "BUSY" || shownAs === "OOF") return false;
  return shownAs === "FREE" || said("TRANSP") === "TRANSPARENT";
}

export function sequenceOf({ properties }: Entry): number {
  return Number(valueOf(properties, "SEQUENCE")) || 0;
}

/** Versions of one number all count, since some programs give every event the same UID. */
export function newest<Version extends { sequence: number }>(versions: Version[]): Version[] {
  const highest = versions.reduce((most, { sequence }) => Math.max(most, sequence), -Infinity);
  return versions.filter(({ sequence }) => sequence === highest);
}
