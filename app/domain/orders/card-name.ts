const BRANDS: Record<string, string> = {
  amex: "American Express",
  diners: "Diners Club",
  discover: "Discover",
  jcb: "JCB",
  mastercard: "Mastercard",
  unionpay: "UnionPay",
  visa: "Visa",
};

/** "Visa ending in 4242" */
export function cardName({ brand, lastDigits }: { brand: string; lastDigits: string }): string {
  return `${BRANDS[brand] ?? "Card"} ending in ${lastDigits}`;
}
