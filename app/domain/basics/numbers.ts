export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** `cents × part ÷ whole` in whole numbers, rounded once, half up. */
export function prorate(cents: number, part: number, whole: number): number {
  if (whole === 0) return 0;
  return Number((2n * BigInt(cents) * BigInt(part) + BigInt(whole)) / (2n * BigInt(whole)));
}
