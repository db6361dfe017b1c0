import type { Tx } from "~/platform/db/client.server";
import { ALL_SERIES } from "./document";
import { invoicePrefix } from "./numbering.server";

function withoutMarks(text: string): string {
  return text.toUpperCase().replace(/[-\s#/._]/g, "");
}

/** Reads "INV-00042", or a number with the owner's prefix, however it is typed. Digits alone name no series. */
export async function parseDocumentNumber(
  reader: Tx,
  typed: string,
): Promise<{ series?: string; number: number } | null> {
  if (!/\d$/.test(typed)) return null;
  const text = withoutMarks(typed);
  const prefix = withoutMarks(await invoicePrefix(reader));
  for (const [lead, series] of [
    [prefix, "INV"],
    ...ALL_SERIES.map((each) => [each, each] as const),
  ] as const) {
    // Without a letter to mark it, a prefix counts only before a whole, padded number.
    const digits = /[A-Z]/.test(lead) ? /^\d{1,9}$/ : /^\d{5,9}$/;
    const rest = text.slice(lead.length);
    if (text.startsWith(lead) && digits.test(rest)) return { series, number: Number(rest) };
  }
  return /^#?[- ]?\d{1,9}$/.test(typed) ? { number: Number(text) } : null;
}
