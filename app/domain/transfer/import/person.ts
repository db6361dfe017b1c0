import { z } from "zod";
import type { ClientRole } from "~/platform/db/client.server";
import { billingDetailsSchema } from "../../accounts/schemas";
import { emailField, lineField, optional, phoneField } from "../../basics/fields";
import { timeZoneOptions } from "../../basics/time-zones";
import { filled, type Findings, shortened } from "./findings";
import { namesIn } from "./names";
import type { Cells } from "./sheet.server";

const personSchema = billingDetailsSchema.extend({
  email: emailField,
  firstName: optional(lineField("First name")),
  lastName: optional(lineField("Last name")),
  company: optional(lineField("Company")),
  clientName: optional(lineField("Client company")),
  clientKey: optional(lineField("Hourbank client ID")),
});

export interface ImportedPerson extends z.infer<typeof personSchema> {
  phone: string | null;
  timeZone: string | null;
  isDisabled: boolean;
  clientRole: ClientRole | null;
}

/** Google Contacts puts " ::: " between the values of one cell. */
const BETWEEN_ADDRESSES = /:::|[,;\n]/;
/** QuickBooks writes "Phone: … Mobile: … Fax: …". */
const BETWEEN_PHONES = /:::|\n|(?=\b(?:phone|mobile|work|home|other|fax) ?:)/i;
const PHONE_LABEL = /^(?:phone|mobile|work|home|other|tel) ?: ?/i;
const LOST_DIGITS = /^\d(?:[.,]\d+)?E\+?\d+$/i;

let zonesByLowerCase: Map<string, string> | undefined;

/** Takes the address out of `Name <address>` and `mailto:address`. */
function bareAddress(text: string): string {
  return (/^[^<>@]*<([^<>]+)>$/.exec(text)?.[1] ?? text).replace(/^mailto:/i, "");
}

function addressIn(cell: string, findings: Findings): string {
  const parts = cell.split(BETWEEN_ADDRESSES).map((part) => part.trim());
  const [first = "", second] = parts.filter((part) => part.includes("@"));
  if (!second) return bareAddress(cell);
  findings.notes.push("There are several addresses, and the first is used");
  return bareAddress(first);
}

function phoneIn(cell: string, doubts: string[], findings: Findings): string | null {
  const numbers = cell.split(BETWEEN_PHONES).map((part) => part.trim());
  const typed = numbers.find((part) => part && !/^fax/i.test(part))?.replace(PHONE_LABEL, "");
  if (!typed) return null;
  if (LOST_DIGITS.test(typed)) {
    doubts.push(
      `Phone "${shortened(typed)}" has lost digits in a spreadsheet. To keep it, format the column as text and type it again`,
    );
    return null;
  }
  const phone = phoneField.safeParse(typed).data;
  if (!phone) findings.notes.push(`Phone "${shortened(typed)}" is not a number, and is left out`);
  return phone || null;
}

function timeZoneIn(cell: string, findings: Findings): string | null {
  if (!cell) return null;
  // The runtime's own list has the older names, such as Asia/Calcutta, that accounts may hold.
  zonesByLowerCase ??= new Map(
    [
      ...Intl.supportedValuesOf("timeZone"),
      ...timeZoneOptions("UTC").map(({ value }) => value),
    ].map((zone) => [zone.toLowerCase(), zone]),
  );
  const zone = zonesByLowerCase.get(cell.toLowerCase());
  if (!zone) findings.notes.push(`Time zone "${shortened(cell)}" is not known, and is left out`);
  return zone ?? null;
}

function roleIn(cell: string, findings: Findings): ClientRole | null {
  const role = (["manager", "member", "billing"] as const).find(
    (name) => name === cell.toLowerCase(),
  );
  if (cell && !role)
    findings.notes.push(
      `Client role "${shortened(cell)}" is not manager, member or billing, and is left out`,
    );
  return role ?? null;
}

/** `doubts` takes what is worth stopping for only in a file that its owner keeps by hand. */
export function readPerson(
  cells: Cells,
  findings: Findings,
  doubts: string[],
): ImportedPerson | null {
  const { billingName, billingAddress, billingTaxId, clientName, clientKey } = cells;
  const phone = phoneIn(filled(cells.phone), doubts, findings);
  const timeZone = timeZoneIn(filled(cells.timeZone), findings);
  const parsed = personSchema.safeParse({
    ...namesIn(cells, findings),
    email: addressIn(cells.email ?? "", findings),
    billingName,
    billingAddress,
    billingTaxId,
    clientName,
    clientKey,
  });
  if (!parsed.success) {
    findings.problems.push(...parsed.error.issues.map(({ message }) => message));
    return null;
  }
  const isDisabled = cells.status?.toLowerCase() === "disabled";
  return {
    ...parsed.data,
    phone,
    timeZone,
    isDisabled,
    clientRole: roleIn(filled(cells.clientRole), findings),
  };
}
