/** The lines of iCalendar text, with every value left as it was written. */

export interface Property {
  name: string;
  parameters: string;
  value: string;
}

const DATED = /^(DTSTART|DTEND|EXDATE|RDATE|RECURRENCE-ID)$/;
const BEFORE_A_DATE = /:\s*\d{4}-?\d\d-?\d\d/;

/** Joins folded lines. In a file that a template has indented, a space alone makes no fold. */
function* unfold(text: string): Generator<string> {
  const isIndented = /^[ \t]+BEGIN:V(EVENT|FREEBUSY)[ \t]*$/im.test(text);
  let line = "";
  for (const [piece] of text.matchAll(/[^\r\n]+/g)) {
    const isFold = /^[ \t]/.test(piece) && !(isIndented && /^\s+[A-Z-]+[:;]/.test(piece));
    if (isFold) {
      line += piece.slice(1);
    } else {
      yield line.trim();
      line = piece;
    }
  }
  yield line.trim();
}

function firstUnquotedColon(line: string): number {
  let isQuoted = false;
  for (let index = 0; index < line.length; index += 1) {
    if (line[index] === '"') isQuoted = !isQuoted;
    else if (line[index] === ":" && !isQuoted) return index;
  }
  return line.length;
}

export function* propertiesIn(text: string): Generator<Property> {
  for (const line of unfold(text)) {
    const name = (/^[\w-]*/.exec(line)?.[0] ?? "").toUpperCase();
    // Outlook leaves zone names with colons unquoted.
    const beforeDate = DATED.test(name) ? line.search(BEFORE_A_DATE) : -1;
    const colon = beforeDate >= 0 ? beforeDate : firstUnquotedColon(line);
    yield { name, parameters: line.slice(name.length, colon), value: line.slice(colon + 1).trim() };
  }
}

export function parameterOf({ parameters }: Property, name: string): string | undefined {
  if (!parameters) return undefined;
  const [, quoted, bare] =
    new RegExp(`;\\s*${name}=(?:"([^"]*)"|([^;]*))`, "i").exec(parameters) ?? [];
  return (quoted ?? bare)?.trim() || undefined;
}

/** The properties of a name that have a value. */
export function allNamed(properties: Property[], name: string): Property[] {
  return properties.filter((property) => property.name === name && property.value);
}

export function valueOf(properties: Property[], name: string): string | undefined {
  return allNamed(properties, name)[0]?.value;
}

/** Dates and rules hold no spaces, but an editor may leave some where a line is folded. */
export function itemsOf(value: string, separator: string): string[] {
  return value
    .replace(/[\s\\]/g, "")
    .split(separator)
    .filter(Boolean);
}
