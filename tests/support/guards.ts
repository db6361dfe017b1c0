import { expect } from "vitest";

export const APPEND_ONLY = "The ledger is append-only";
export const BELOW_ZERO = "A lot cannot go below zero";
export const OFF_THE_LEDGER = "A lot must equal the sum of its entries";
export const BORN_WITH_MINUTES = "A lot gets its minutes from the ledger";

/** Prisma reports every trigger's refusal as a foreign key's, and keeps the message in its cause. */
export async function expectGuarded(write: Promise<unknown>, message: string): Promise<void> {
  await expect(write, message).rejects.toMatchObject({
    meta: { driverAdapterError: { cause: { originalMessage: message } } },
  });
}
