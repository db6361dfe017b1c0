/** A purchase that names a discount code. */
import type { DiscountCode, Tx } from "~/platform/db/client.server";
import { DomainError } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { reductionOf } from "../discounts/code";
import { CodeRefusal, codeRanOut, usableCode } from "../discounts/usable.server";
import type { OrderTerms } from "../orders/create.server";
import { type ClientTax, withTax } from "../tax/compute";

export interface CodeChoice {
  /** As the buyer typed it. */
  discountCode?: string | null;
  /** The code that their page had applied, and the total that it then showed. */
  shownDiscount?: { code: string; totalCents: number };
}

function findCode(
  reader: Tx,
  typed: string,
  terms: OrderTerms,
  wasShown: boolean,
): Promise<DiscountCode> {
  return usableCode(reader, typed, terms).catch((error: unknown) => {
    throw wasShown && error instanceof CodeRefusal ? codeRanOut() : error;
  });
}

/** Takes the code off the net price, and taxes the rest. Refuses any total but the one shown. */
export async function withCode(
  reader: Tx,
  terms: OrderTerms,
  tax: ClientTax,
  { discountCode: typed, shownDiscount }: CodeChoice,
): Promise<OrderTerms> {
  if (!typed) return terms;
  const code = await findCode(reader, typed, terms, shownDiscount !== undefined);
  const reduction = reductionOf(code, terms.price.netCents, tax);
  const price = withTax(terms.price.netCents - reduction.cents, tax);
  if (shownDiscount && shownDiscount.totalCents !== price.totalCents) {
    throw new DomainError(
      `The total with this code has changed from ${formatMoney(shownDiscount.totalCents)} to ${formatMoney(price.totalCents)}, so nothing was ordered.`,
    );
  }
  return { ...terms, price, discount: { codeId: code.id, code: code.code, ...reduction } };
}
