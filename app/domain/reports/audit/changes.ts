import { formatInstant, formatMoney } from "../../basics/format";
import { isServiceId, serviceName } from "../../catalog/services";

/** One field of an audit row, ready to read. Null stands for no value. */
export interface FieldChange {
  field: string;
  before: string | null;
  after: string | null;
}

const SECRET_FIELD = /hash$|secret|token/i;
const INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** "settings.changed" → "Settings changed"; "defaultPriceCents" → "Default price" */
export function humanise(name: string): string {
  const words = name
    .replace(/Cents$/, "")
    .replace(/[A-Z]/g, " $&")
    .replace(/[._]/g, " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function describeValue(field: string, value: unknown, timeZone: string): string | null {
  if (value == null) return null;
  if (SECRET_FIELD.test(field)) return "(hidden)";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  // The rates are the only fields that are named after a service.
  const isMoney = field.endsWith("Cents") || isServiceId(field);
  if (typeof value === "number") return isMoney ? formatMoney(value) : String(value);
  if (typeof value !== "string") return JSON.stringify(value);
  const isInstant = INSTANT.test(value) && !Number.isNaN(Date.parse(value));
  return isInstant ? formatInstant(value, timeZone) : value;
}

/** The fields that differ between an audit row's two snapshots. */
export function changesOf(
  snapshots: { before: unknown; after: unknown },
  timeZone: string,
): FieldChange[] {
  const before: Record<string, unknown> = { ...(snapshots.before as object | null) };
  const after: Record<string, unknown> = { ...(snapshots.after as object | null) };
  const stored = (value: unknown): string => JSON.stringify(value ?? null);
  return Object.keys({ ...before, ...after })
    .filter((field) => stored(before[field]) !== stored(after[field]))
    .map((field) => ({
      field: isServiceId(field) ? serviceName(field) : humanise(field),
      before: describeValue(field, before[field], timeZone),
      after: describeValue(field, after[field], timeZone),
    }));
}
