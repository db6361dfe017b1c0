/** A tax rate as people type it. */
import { z } from "zod";
import { lineField, optional } from "../basics/fields";
import { FULL_RATE, type Rate } from "./compute";

const NAME_LENGTH = 60;

/** "9.975", "9,975 %" → 9975. No percentage has thousands, so a comma is a decimal one. */
function parsePercent(typed: string): number | null {
  const match = /^(?=[.,]?\d)(\d*)(?:[.,](\d{0,3})0*)? ?%?$/.exec(typed.normalize("NFKC"));
  if (!match) return null;
  const [, whole = "", decimals = ""] = match;
  const rate = Number(whole) * 1000 + Number(decimals.padEnd(3, "0"));
  return rate <= FULL_RATE ? rate : null;
}

function percentField(label: string): z.ZodType<number, z.ZodTypeDef, unknown> {
  const message = `${label} must be from 0 to 100 with at most three decimals, such as 19 or 9.975`;
  return lineField(label).transform(parsePercent).pipe(z.number({ message }));
}

/** A name with a percentage is printed without the rate, so the two must agree. */
function agreesWith(name: string | null, rate: number | null): boolean {
  const stated = name?.normalize("NFKC").match(/(?:\d*[.,]?\d+ ?)?%/g) ?? [];
  return rate === null || stated.every((percent) => parsePercent(percent) === rate);
}

export type RateTerms = Omit<Rate, "id">;

export const taxRateSchema = z
  .object({
    name: lineField("Name", NAME_LENGTH),
    percent: percentField("Percent"),
    secondName: optional(lineField("Second name", NAME_LENGTH)),
    secondPercent: optional(percentField("Second percent")),
  })
  .refine(({ secondName, secondPercent }) => secondName !== null || secondPercent === null, {
    path: ["secondName"],
    message: "Give the second tax a name, or leave its percent empty",
  })
  .refine(({ secondName, secondPercent }) => secondName === null || secondPercent !== null, {
    path: ["secondPercent"],
    message: "Give the second tax a percent, or leave its name empty",
  })
  .refine(({ name, percent }) => agreesWith(name, percent), {
    path: ["name"],
    message: "The percentage in the name differs from the percent. Correct it, or leave it out",
  })
  .refine(({ secondName, secondPercent }) => agreesWith(secondName, secondPercent), {
    path: ["secondName"],
    message:
      "The percentage in the second name differs from its percent. Correct it, or leave it out",
  })
  .transform(({ name, percent, secondName, secondPercent }): RateTerms => ({
    name,
    rate: percent,
    secondName,
    secondRate: secondPercent,
  }));

/** A rate as its form shows it. */
export function typedTaxRate({
  name,
  rate,
  secondName,
  secondRate,
}: RateTerms): Record<string, string> {
  return {
    name,
    percent: String(rate / 1000),
    secondName: secondName ?? "",
    secondPercent: secondRate === null ? "" : String(secondRate / 1000),
  };
}
