/** Each column that an import reads, under its own heading and then the others that people use. */
const HEADINGS = {
  email: ["Email", "Email address", "Mail", "Client email", "Customer email", "Contact email"],
  firstName: ["First name", "First", "Given name", "Forename"],
  lastName: ["Last name", "Last", "Surname", "Family name"],
  name: ["Name", "Full name", "Client name", "Customer name", "Contact name"],
  phone: ["Phone", "Phone number", "Telephone", "Tel", "Mobile"],
  company: ["Company", "Company name", "Organization", "Organisation"],
  service: ["Service", "Service type", "Service name"],
  hours: [
    "Hours",
    "Hrs",
    "Hours left",
    "Hours remaining",
    "Remaining hours",
    "Hours balance",
    "Balance hours",
    "Opening hours",
    "Opening balance hours",
  ],
  minutes: [
    "Minutes",
    "Mins",
    "Minutes left",
    "Minutes remaining",
    "Remaining minutes",
    "Balance minutes",
  ],
  value: ["Value", "Price", "Amount", "Paid", "Amount paid", "Price paid"],
} as const;

export type ColumnName = keyof typeof HEADINGS;

/** Sets aside case, spacing and punctuation: "E-Mail" and "e_mail" are both "email". */
export function plainWord(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

const COLUMNS = new Map(
  Object.entries(HEADINGS).flatMap(([column, headings]) =>
    headings.map((heading) => [plainWord(heading), column as ColumnName]),
  ),
);

const HARMLESS_SUFFIX = /\((?:usd|h|hh?:mm|optional|required)\)/i;

export function columnFor(heading: string): ColumnName | undefined {
  return COLUMNS.get(plainWord(heading.replace(HARMLESS_SUFFIX, "")));
}

export function headingOf(column: ColumnName): string {
  return HEADINGS[column][0];
}

const TEMPLATE_COLUMNS: ColumnName[] = [
  "email",
  "firstName",
  "lastName",
  "phone",
  "company",
  "service",
  "hours",
  "value",
];

export const TEMPLATE_HEADER = TEMPLATE_COLUMNS.map(headingOf);
