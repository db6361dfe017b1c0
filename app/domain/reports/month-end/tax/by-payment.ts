/**
 * Each payment and refund stores how much of it is tax, which is what revenue goes by. This divides
 * that tax, and the rest, among the order's rates, so that a settled order comes to its documents' figures.
 */
import { apportion, sum } from "../../../basics/numbers";
import { type Movement, negated, type OrderHistory, wholeSale } from "../money/history";
import type { Layout, Split } from "./split";

export interface SplitMovement {
  movement: Movement;
  split: Split;
}

function plus(a: Split, b: Split): Split {
  const add = (key: keyof Split): number[] =>
    a[key].map((cents, index) => cents + (b[key][index] ?? 0));
  return { net: add("net"), tax: add("tax") };
}

function opposite({ net, tax }: Split): Split {
  return { net: negated(net), tax: negated(tax) };
}

function minus(a: Split, b: Split): Split {
  return plus(a, opposite(b));
}

/** In proportion to what is unpaid, or for money going out to what is overpaid. The excess follows `spare`. */
function spread(cents: number, unpaid: number[], spare: number[]): number[] {
  if (cents < 0) return negated(spread(0 - cents, negated(unpaid), spare));
  const taken = Math.min(cents, Math.max(0, sum(unpaid)));
  const excess = apportion(cents - taken, spare);
  return apportion(taken, unpaid).map((share, index) => share + (excess[index] ?? 0));
}

/** So many cents of net that pay for no sale. */
function beyondSale({ net, tax }: Split, cents: number): Split {
  return {
    net: net.map((_, place) => (place === net.length - 1 ? cents : 0)),
    tax: tax.map(() => 0),
  };
}

/** Replays an order, oldest first, so that what happens later never changes an earlier share. */
export function splitByPayment(
  order: OrderHistory,
  layout: Layout,
  movements: Movement[],
): SplitMovement[] {
  const whole = layout.split(wholeSale(order));
  const spare = {
    net: beyondSale(whole, 1).net,
    tax: whole.tax.map((cents) => Math.abs(cents) || 1),
  };
  const refunded = new Map<string, Split>();
  let unpaid = whole;
  let balance = order.priceCents;

  /** A refund returns what its own credit took off, and its failure brings back what it returned. */
  function splitOf({ refundId = "" }: Movement, amountCents: number, taxCents: number): Split {
    const applied = refunded.get(refundId);
    if (applied) return opposite(applied);
    const credit = order.credits.find(({ id }) => id === refundId);
    const credited = credit ? opposite(layout.split(credit)) : beyondSale(whole, 0);
    const left = minus(unpaid, credited);
    const split = plus(credited, {
      net: spread(amountCents - taxCents - sum(credited.net), left.net, spare.net),
      tax: spread(taxCents - sum(credited.tax), left.tax, spare.tax),
    });
    if (refundId) refunded.set(refundId, split);
    return split;
  }

  const splits: SplitMovement[] = [];
  function record(movement: Movement, split: Split, shown = split): void {
    splits.push({ movement, split: shown });
    unpaid = minus(unpaid, split);
  }

  for (const movement of movements) {
    const { kind, money, sold, cents } = movement;
    if (money) {
      const split = splitOf(movement, money.amountCents, money.taxCents);
      // The day on which it arrived already has it as unmatched.
      const arrived = beyondSale(whole, kind === "matched" ? money.amountCents : 0);
      record(movement, split, minus(split, arrived));
      balance += cents;
    } else if (sold && ["credit", "write_off", "credit_reversed"].includes(kind)) {
      unpaid = plus(unpaid, layout.split(sold));
      balance += cents;
    } else if (kind !== "invoice") {
      continue;
    }
    // A credit of one line can leave part payments under the wrong rates. Settling puts that right.
    if (balance === 0 && sum(unpaid.tax) === 0) {
      const adjustment = { ...movement, kind: "adjustment", documentId: null } as const;
      record(adjustment, minus(unpaid, beyondSale(whole, sum(unpaid.net))));
    }
  }
  return splits;
}
