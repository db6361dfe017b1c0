export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** `cents × part ÷ whole` in whole numbers, rounded once, half away from zero. */
export function prorate(cents: number, part: number, whole: number): number {
  if (whole === 0) return 0;
  if (cents < 0) return 0 - prorate(-cents, part, whole);
  return Number((2n * BigInt(cents) * BigInt(part) + BigInt(whole)) / (2n * BigInt(whole)));
}

/**
 * Splits `cents` in proportion to weights that sum to more than zero, though some may be negative.
 * The shares add up exactly, and none is a whole cent from its true value.
 */
export function apportion(cents: number, weights: number[]): number[] {
  const whole = BigInt(sum(weights));
  if (whole <= 0n) return weights.map(() => 0);
  const shares = weights.map((weight) => {
    const exact = BigInt(cents) * BigInt(weight);
    const rest = ((exact % whole) + whole) % whole;
    return { cents: Number((exact - rest) / whole), rest: Number(rest) };
  });
  const spare = cents - sum(shares.map((share) => share.cents));
  for (const share of shares.toSorted((a, b) => b.rest - a.rest).slice(0, spare)) share.cents += 1;
  return shares.map((share) => share.cents);
}
