import { siteCurrency } from "../../basics/formats";
import { COLUMN_NAMES, type ColumnName } from "./columns";

/** The headings that people and other tools give each column, the most trusted first. */
const HEADINGS: Record<ColumnName, string> = {
  email: `Email, Email address, Mail, Client email, Customer email, Contact email, Primary email,
    Primary email address, Main email, Email ID, E-mail 1 - Value, Email 1, Work email, Email - Work,
    Business email, Billing email, Home email, Email - Home, Personal email, E-mail 2 Address,
    E-mail 2 - Value, Email 2, Secondary email, Email - Other, E-mail 3 Address, E-mail 3 - Value`,
  firstName: `First name, First, Given name, Forename, FName, Contact first name,
    Client first name, Customer first name`,
  lastName: `Last name, Last, Surname, Family name, LName, Contact last name, Client last name,
    Customer last name`,
  name: "Full name, Name, Contact name, Contact person, Primary contact",
  customer: `Client name, Customer name, Customer full name, Client, Customer, Account name,
    Display name, Customer display name`,
  phone: `Phone, Phone number, Telephone, Tel, Phone numbers, Telephone number, Primary phone,
    Main phone, Contact phone, Client phone, Customer phone, Phone 1 - Value, Business phone,
    Bus phone, Office phone, Work phone, Phone - Work, Mobile, Mobile phone, Mobile number,
    Mobile phone number, Mob phone, Phone - Mobile, Cell, Cell phone, Phone 2 - Value,
    Business phone 2, Company main phone, Default address phone, Home phone, Phone - Home,
    Other phone, Phone - Other`,
  company: `Company, Company name, Organization, Organisation, Organization name,
    Organisation name, Organization 1 - Name, Business name, Associated company,
    Default address company`,
  service: "Service, Service type, Service name",
  hours: `Hours, Hrs, Hours left, Hours remaining, Remaining hours, Hours balance, Balance hours,
    Opening hours, Opening balance hours`,
  minutes: "Minutes, Mins, Minutes left, Minutes remaining, Remaining minutes, Balance minutes",
  value: "Value, Price, Amount, Paid, Amount paid, Price paid",
  expiresOn: "Expires on, Expires, Expiry, Expiry date, Expiration, Expiration date, Valid until",
  billingName: "Billing name, Legal name",
  billingAddress: "Billing address, Bill address",
  billingTaxId:
    "Tax ID, Tax number, VAT number, VAT ID, VAT, VAT no, Tax ID number, GST number, EIN, ABN",
  timeZone: "Time zone",
  status: "Status",
  lotId: "Lot ID",
  clientName: "Client company",
  clientRole: "Client role",
  clientKey: "Hourbank client ID",
};

/** The plain words of the headings that begin a postal address. */
export const STREET = /^(?:company|postal|mailing|street)?address(?:line)?[12]?$|^street$/;

const MAX_HEADING_LENGTH = 100;
const HARMLESS_PARTS = /^person - |\((?:h|hh?:mm|optional|required)\)/gi;

/** Sets aside case, spacing and punctuation: "E-Mail" and "e_mail" are both "email". */
export function plainWord(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

const KNOWN = new Map(
  COLUMN_NAMES.flatMap((column) =>
    HEADINGS[column].split(",").map((heading, rank) => [plainWord(heading), { column, rank }]),
  ),
);

function lookUp(heading: string): { column: ColumnName; rank: number } | undefined {
  if (!heading || heading.length > MAX_HEADING_LENGTH) return undefined;
  const bare = heading.toLowerCase().replace(HARMLESS_PARTS, "").replace(`(${siteCurrency()})`, "");
  return KNOWN.get(plainWord(bare));
}

export function columnFor(heading: string): ColumnName | null {
  return lookUp(heading)?.column ?? null;
}

/** Of several columns with one meaning, that with the lowest rank is tried first. */
export function rankOf(heading: string): number {
  // A street comes before its city, wherever their columns stand.
  return lookUp(heading)?.rank ?? KNOWN.size + (STREET.test(plainWord(heading)) ? 0 : 1);
}
