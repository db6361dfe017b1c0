import { z } from "zod";
import { SERVICE_OPTIONS, type ServiceId } from "../../catalog/services";
import { emailField, lineField, optional, phoneField } from "../../fields";
import { readDollars, readHours, type Reading, readMinutes } from "./amounts";
import { plainWord } from "./columns";
import type { SheetRow } from "./sheet.server";

const personSchema = z.object({
  email: emailField,
  firstName: optional(lineField("First name")),
  lastName: optional(lineField("Last name")),
  phone: optional(phoneField),
  company: optional(lineField("Company")),
});

export type Person = z.infer<typeof personSchema>;

export interface OpeningBalance {
  service: ServiceId;
  minutes: number;
  priceCents: number;
}

/** Any problem stops the whole import. A note says what was assumed. */
interface Findings {
  problems: string[];
  notes: string[];
}

export interface ClientRow extends Findings {
  row: number;
  /** As it is in the file, for a row whose person cannot be read. */
  typedEmail: string;
  person: Person | null;
  balance: OpeningBalance | null;
}

type Cells = SheetRow["cells"];

const QUOTED_LENGTH = 60;
const SERVICE_LIST = SERVICE_OPTIONS.map(({ label }) => label).join(", ");
const SERVICES = new Map(SERVICE_OPTIONS.map(({ value, label }) => [plainWord(label), value]));

/** People mark an empty cell in many ways. `#N/A` is not one: it is a formula that failed. */
function filled(cell = ""): string {
  return /^(?:\$?\s*[-–—]+|n\/a|na|none|null)$/i.test(cell) ? "" : cell;
}

/** Takes the address out of `Name <address>` and `mailto:address`. */
function bareAddress(cell = ""): string {
  return (/^[^<>@]*<([^<>]+)>$/.exec(cell)?.[1] ?? cell).replace(/^mailto:/i, "");
}

function namesOf(cells: Cells, findings: Findings): Pick<Cells, "firstName" | "lastName"> {
  const { name, firstName, lastName } = cells;
  if (!name || firstName || lastName) return { firstName, lastName };

  const words = name.split(/\s+/);
  const [beforeComma, ...afterComma] = name.split(",").map((part) => part.trim());
  const names =
    afterComma.length === 1
      ? { firstName: afterComma[0], lastName: beforeComma }
      : { firstName: words[0], lastName: words.slice(1).join(" ") };
  if (words.length > 2 || afterComma.length > 0) {
    findings.notes.push(`The name is split into "${names.firstName}" and "${names.lastName}"`);
  }
  return names;
}

function readPerson(cells: Cells, findings: Findings): Person | null {
  const phone = filled(cells.phone);
  if (/^\d(?:[.,]\d+)?E\+?\d+$/i.test(phone)) {
    findings.problems.push(
      `Phone "${phone}" has lost digits in a spreadsheet. Format the column as text and type it again`,
    );
  }
  const parsed = personSchema.safeParse({
    ...namesOf(cells, findings),
    email: bareAddress(cells.email),
    phone,
    company: cells.company,
  });
  if (parsed.success) return parsed.data;
  findings.problems.push(...parsed.error.issues.map(({ message }) => message));
  return null;
}

/** Zero for an empty cell, and null for one that cannot be read. */
function amountIn(
  cell: string,
  read: (text: string) => Reading,
  findings: Findings,
): number | null {
  if (!cell) return 0;
  // Full-width digits become plain ones.
  const text = cell.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
  const reading = read(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
  if ("problem" in reading) {
    findings.problems.push(reading.problem);
    return null;
  }
  if (reading.note) findings.notes.push(reading.note);
  return reading.amount;
}

function minutesIn(cells: Cells, findings: Findings): number | null {
  const [hours, minutes] = [filled(cells.hours), filled(cells.minutes)];
  if (!hours) return amountIn(minutes, readMinutes, findings);
  if (!minutes) return amountIn(hours, readHours, findings);
  findings.problems.push("Both Hours and Minutes are filled in. Give the whole balance in one");
  return null;
}

function readBalance(cells: Cells, findings: Findings): OpeningBalance | null {
  const minutes = minutesIn(cells, findings);
  const priceCents = amountIn(filled(cells.value), readDollars, findings);
  const typed = filled(cells.service);
  if (minutes === 0) {
    if (typed || priceCents) findings.notes.push("There are no hours, so no balance is opened");
    return null;
  }

  const service = SERVICES.get(plainWord(typed));
  if (!service) {
    const cause = typed
      ? `Service "${typed.slice(0, QUOTED_LENGTH)}" is not known`
      : "Hours need a service";
    findings.problems.push(`${cause}. Use one of ${SERVICE_LIST}`);
  }
  return service && minutes && priceCents !== null ? { service, minutes, priceCents } : null;
}

/** Reads one row by itself, and reports everything that is wrong with it. */
export function readRow({ row, cells, fault }: SheetRow): ClientRow {
  const typedEmail = (cells.email ?? "").slice(0, QUOTED_LENGTH);
  const findings: Findings = { problems: [], notes: [] };
  if (fault) return { row, typedEmail, person: null, balance: null, problems: [fault], notes: [] };

  if (Object.values(cells).some((cell) => cell.includes("\ufffd"))) {
    findings.problems.push("A character is damaged (\ufffd). Type it again and save as CSV UTF-8");
  }
  const person = readPerson(cells, findings);
  const balance = readBalance(cells, findings);
  return { row, typedEmail, person, balance, problems: findings.problems, notes: findings.notes };
}
