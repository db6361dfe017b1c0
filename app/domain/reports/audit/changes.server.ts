import type { AuditEvent } from "~/platform/db/client.server";
import { formatInstant, formatMoney } from "../../basics/format";
import { RATES_SUBJECT } from "../../catalog/change.server";
import { serviceName } from "../../catalog/store.server";
import { humanise } from "./humanise";

/** One field of an audit row, ready to read. Null stands for no value. */
export interface FieldChange {
  field: string;
  before: string | null;
  after: string | null;
}

const SECRET_FIELD = /hash$|secret|token/i;
const INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

function describeValue(field: string, value: unknown, timeZone: string): string | null {
  if (value == null) return null;
  if (SECRET_FIELD.test(field)) return "(hidden)";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  const isMoney = field.endsWith("Cents");
  if (typeof value === "number") return isMoney ? formatMoney(value) : String(value);
  if (typeof value !== "string") return JSON.stringify(value);
  const isInstant = INSTANT.test(value) && !Number.isNaN(Date.parse(value));
  return isInstant ? formatInstant(value, timeZone) : value;
}

/** The fields that differ between an audit row's two snapshots. */
export function changesOf(
  snapshots: Pick<AuditEvent, "subjectId" | "before" | "after">,
  timeZone: string,
): FieldChange[] {
  const before: Record<string, unknown> = { ...(snapshots.before as object | null) };
  const after: Record<string, unknown> = { ...(snapshots.after as object | null) };
  const stored = (value: unknown): string => JSON.stringify(value ?? null);
  const isRates = snapshots.subjectId === RATES_SUBJECT;
  const describe = (field: string, value: unknown): string | null =>
    describeValue(isRates ? "rateCents" : field, value, timeZone);
  return Object.keys({ ...before, ...after })
    .filter((field) => stored(before[field]) !== stored(after[field]))
    .map((field) => ({
      field: isRates ? serviceName(field) : humanise(field),
      before: describe(field, before[field]),
      after: describe(field, after[field]),
    }));
}
