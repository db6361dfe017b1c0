/** A person's name and company, from whichever columns a file has for them. */
import { type Findings, shortened } from "./findings";
import type { ImportedPerson } from "./person";
import type { Cells } from "./sheet.server";

type Names = Pick<Cells, "firstName" | "lastName">;

const LEGAL_FORM = /[\s,](?:co|corp|corporation|gmbh|inc|limited|llc|llp|ltd|plc|pty)\.?$/i;
const TITLE_OR_INITIAL = /^(?:mrs?|ms|miss|dr|prof|jr|sr|.)?$/u;

export function splitName(name: string, findings: Pick<Findings, "notes">): Names {
  const words = name.split(/\s+/);
  const [beforeComma = "", ...afterComma] = name.split(",").map((part) => part.trim());
  const [firstName = "", lastName = ""] =
    afterComma.length === 1 && !LEGAL_FORM.test(name)
      ? [afterComma[0], beforeComma]
      : [words[0], words.slice(1).join(" ")];
  if (words.length > 2 || afterComma.length > 0) {
    findings.notes.push(
      `The name is split into "${shortened(firstName)}" and "${shortened(lastName)}"`,
    );
  }
  return { firstName, lastName };
}

/** The same for "Dr. Test A. Client" and "Client, Test". */
function nameKey(name: string): string {
  const words = name.toLowerCase().split(/[^\p{L}\p{M}\p{N}]+/u);
  return words
    .filter((word) => !TITLE_OR_INITIAL.test(word))
    .toSorted()
    .join(" ");
}

export function namesIn(cells: Cells, findings: Findings): Names & Pick<Cells, "company"> {
  const { firstName = "", lastName = "", name, customer, company } = cells;
  const hasParts = Boolean(firstName || lastName);
  const personsName = hasParts ? `${firstName} ${lastName}` : name;
  if (!personsName) {
    if (!customer) return { company };
    const isCompany = LEGAL_FORM.test(customer);
    if (isCompany) findings.notes.push("No person is named, so the company's name is used");
    return { ...splitName(customer, findings), company: company || (isCompany ? customer : "") };
  }

  const names = hasParts ? { firstName, lastName } : splitName(personsName, findings);
  const isCompany = customer && nameKey(customer) !== nameKey(personsName);
  return { ...names, company: company || (isCompany ? customer : "") };
}

/** An account needs some name to be listed and greeted by. */
export function accountNames(person: ImportedPerson): { firstName: string; lastName: string } {
  const { firstName, lastName, company, email } = person;
  if (firstName) return { firstName, lastName: lastName ?? "" };
  return { firstName: lastName ?? company ?? email.replace(/@.*/, ""), lastName: "" };
}
