/** What a column can mean. */
export const COLUMN_LABELS = {
  email: "Email",
  firstName: "First name",
  lastName: "Last name",
  name: "Full name",
  /** Accounting tools have one column for whoever is billed. */
  customer: "Company or person",
  phone: "Phone",
  company: "Company",
  service: "Service",
  hours: "Hours",
  minutes: "Minutes",
  value: "Value",
  expiresOn: "Expires on",
  billingName: "Billing name",
  billingAddress: "Billing address",
  billingTaxId: "Tax ID",
  timeZone: "Time zone",
  status: "Status",
  lotId: "Lot ID",
  clientName: "Client company",
  clientRole: "Client role",
  /** In this product's own exports, the same for all the people of one client. */
  clientKey: "Hourbank client ID",
} as const;

export type ColumnName = keyof typeof COLUMN_LABELS;

export const COLUMN_NAMES = Object.keys(COLUMN_LABELS) as ColumnName[];

/** The columns that describe a balance. Each of the others describes the client. */
export const BALANCE_COLUMNS: ColumnName[] = ["service", "hours", "minutes", "value", "expiresOn"];

const TEMPLATE_COLUMNS: ColumnName[] = [
  "email",
  "firstName",
  "lastName",
  "phone",
  "company",
  "service",
  "hours",
  "value",
  "expiresOn",
];

export const TEMPLATE_HEADER = TEMPLATE_COLUMNS.map((column) => COLUMN_LABELS[column]);
