/** Where invoice numbers start, for an owner who continues the series of another tool. */
import { z } from "zod";
import { db, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { integerField, lineField, optional } from "../basics/fields";
import { COUNTED_SERIES, documentNumber } from "./document";

const series = "INV";

/** Printed just as it is typed, so it brings its own hyphen. It may be empty. */
const prefixField = optional(lineField("Prefix", 16))
  .transform((prefix) => prefix ?? "")
  .refine(
    (prefix) => /^[A-Za-z\d/._-]*$/.test(prefix),
    "Prefix can have letters, digits and - / . _ only, as in INV- or 2027/",
  )
  .refine(
    (prefix) =>
      !COUNTED_SERIES.some(
        (other) => other !== series && new RegExp(`^${other}[-/._]*\\d*$`, "i").test(prefix),
      ),
    "Quotes, receipts, credit notes or test orders are numbered like that. Choose another prefix",
  );

export const numberingSchema = z.object({
  prefix: prefixField,
  nextNumber: integerField("Next number", { min: 1, max: 99_999_999 }),
});

type Choice = z.infer<typeof numberingSchema>;

export interface InvoiceNumbering extends Choice {
  /** From the first invoice on, numbers only count up. */
  isLocked: boolean;
}

export async function invoicePrefix(reader: Tx): Promise<string> {
  return (await reader.documentCounter.findUnique({ where: { series } }))?.prefix ?? `${series}-`;
}

async function readNumbering(reader: Tx): Promise<InvoiceNumbering> {
  const counter = await reader.documentCounter.findUnique({ where: { series } });
  const issued = await reader.billingDocument.findFirst({
    where: { series },
    select: { id: true },
  });
  return {
    prefix: await invoicePrefix(reader),
    nextNumber: (counter?.lastNumber ?? 0) + 1,
    isLocked: issued !== null,
  };
}

export function invoiceNumbering(actor: Principal): Promise<InvoiceNumbering> {
  authorize(actor, "site.manage");
  return readNumbering(db);
}

/** The highest number that a restore found to be in clients' hands, or could not rule out. */
async function lastSkipped(tx: Tx): Promise<number> {
  const skip = await tx.auditEvent.findFirst({
    where: { action: "numbers.skipped", subjectId: series },
    orderBy: { id: "desc" },
  });
  return (skip?.after as { lastNumber: number } | undefined)?.lastNumber ?? 0;
}

/** The audit row accounts for the numbers before it, to an auditor and to the integrity check. */
export async function setInvoiceNumbering(
  actor: Principal,
  { prefix, nextNumber }: Choice,
): Promise<void> {
  authorize(actor, "site.manage");
  await transact(async (tx) => {
    const current = await readNumbering(tx);
    if (current.prefix === prefix && current.nextNumber === nextNumber) return;
    if (current.isLocked) {
      throw new DomainError(
        "An invoice has been issued, so the numbering can no longer be changed.",
      );
    }
    const spent = await lastSkipped(tx);
    if (nextNumber <= spent) {
      throw new DomainError(
        `Numbers up to ${spent} may have been given out before the last restore. Start at ${spent + 1} or later.`,
        { field: "nextNumber" },
      );
    }
    const after = { prefix, lastNumber: nextNumber - 1 };
    await tx.documentCounter.upsert({
      where: { series },
      create: { series, ...after },
      update: after,
    });
    await recordAudit(tx, {
      actor,
      action: "numbers.set",
      summary: `Set the first invoice number to ${documentNumber({ series, prefix, number: nextNumber })}`,
      subjectId: series,
      before: { prefix: current.prefix, lastNumber: current.nextNumber - 1 },
      after,
    });
  });
}
