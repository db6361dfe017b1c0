/** The form for an accounting program's names. */
import { createHash } from "node:crypto";
import { z } from "zod";
import { transact } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { choiceField, lineField, optional } from "../../basics/fields";
import type { Settings } from "../../settings/defaults";
import { changeSettings } from "../../settings/store.server";
import type { AccountingNames, Product } from "./names.server";

export interface NamesForm {
  /** By the name of their field. */
  saved: Record<string, string>;
  /** `quickBooks` is null where its layout has no tax. */
  taxFields: { label: string; xero: string; quickBooks: string | null }[];
}

/** From the label, so that a rate which is added meanwhile moves no field. */
function fieldOf(product: Product, label: string): string {
  return `${product}_${createHash("sha256").update(label).digest("hex").slice(0, 12)}`;
}

export function namesForm({ taxNames, hasTaxCodes, ...names }: AccountingNames): NamesForm {
  const typed = taxNames.flatMap(({ label, xero, quickBooks }) => [
    [fieldOf("xero", label), xero],
    [fieldOf("quickBooks", label), quickBooks],
  ]);
  return {
    saved: { ...names, ...Object.fromEntries(typed) },
    taxFields: taxNames.map(({ label }) => ({
      label,
      xero: fieldOf("xero", label),
      quickBooks: hasTaxCodes ? fieldOf("quickBooks", label) : null,
    })),
  };
}

/** What is left blank takes its default, and a tax that the page did not have keeps its names. */
export function namesSchema({
  taxNames,
}: AccountingNames): z.ZodType<Settings["accounting"], z.ZodTypeDef, unknown> {
  const taxFields = taxNames.flatMap(({ label, xero, quickBooks }) => [
    [fieldOf("xero", label), optional(lineField("A name in Xero", 50)).default(xero)] as const,
    [
      fieldOf("quickBooks", label),
      optional(lineField("A name in QuickBooks", 100)).default(quickBooks),
    ] as const,
  ]);
  const taxes = z.object(Object.fromEntries(taxFields)).transform((typed) => ({
    taxNames: taxNames.map(({ label }) => ({
      label,
      xero: typed[fieldOf("xero", label)] ?? null,
      quickBooks: typed[fieldOf("quickBooks", label)] ?? null,
    })),
  }));
  return z
    .object({
      accountCode: optional(lineField("Account code", 10)),
      item: optional(lineField("Product or service", 100)),
      dateOrder: optional(choiceField(["mdy", "dmy", "ymd"], "Choose an order for dates")),
    })
    .and(taxes);
}

export async function saveAccountingNames(
  actor: Principal,
  values: Settings["accounting"],
): Promise<void> {
  authorize(actor, "payments.manage");
  await transact((tx) => changeSettings(tx, { actor, section: "accounting", values }));
}
