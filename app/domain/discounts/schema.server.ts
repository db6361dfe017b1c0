import { z } from "zod";
import { amountText } from "../basics/currency";
import {
  checkboxField,
  integerField,
  moneyField,
  optional,
  wholePercentField,
} from "../basics/fields";
import { dateField } from "../basics/typed-date";
import { balanceServiceIds } from "../catalog/store.server";
import { canonicalCode, type CodeTerms } from "./code";
import { CODE_SERVICE_BOX } from "./names";

const USES = { min: 1, max: 1_000_000 };

const codeField = z.preprocess(
  canonicalCode,
  z
    .string()
    .min(1, "Code is required")
    .regex(/^$|^[\p{L}\p{M}\p{N}_-]{3,32}$/u, "Code must be 3 to 32 letters, digits or hyphens"),
);

const amountField = moneyField("Amount").refine(
  (cents) => cents > 0,
  "Amount must be more than zero",
);

const sizeSchema = z.discriminatedUnion(
  "type",
  [
    z.object({ type: z.literal("percent"), size: wholePercentField("Percentage", 100) }),
    z.object({ type: z.literal("amount"), size: amountField }),
  ],
  { message: "Choose a percentage or an amount" },
);

const limitsSchema = z
  .object({
    // A field named `code` counts as a secret, and would be emptied after a failure.
    name: codeField,
    startsOn: optional(dateField("First day")),
    endsOn: optional(dateField("Last day")),
    maxUses: optional(integerField("Uses in all", USES)),
    maxUsesPerClient: optional(integerField("Uses for each client", USES)),
  })
  .refine(({ startsOn, endsOn }) => !startsOn || !endsOn || startsOn <= endsOn, {
    path: ["endsOn"],
    message: "Last day cannot be before the first day",
  });

/** Takes a service that has left the shop too, since dropping the only tick would mean all. */
const servicesSchema = z.record(checkboxField).transform((boxes) => {
  const ticked = balanceServiceIds().filter((id) => boxes[CODE_SERVICE_BOX + id]);
  return { services: ticked.length > 0 ? ticked : null };
});

export const codeSchema: z.ZodType<CodeTerms, z.ZodTypeDef, unknown> = limitsSchema
  .and(sizeSchema)
  .and(servicesSchema)
  .transform(({ name, type, size, ...terms }) => ({
    ...terms,
    code: name,
    percent: type === "percent" ? size : null,
    amountCents: type === "amount" ? size : null,
  }));

/** As its form shows it, with a box for each of `choices`. */
export function typedCode(
  { code, percent, amountCents, services, ...terms }: CodeTerms,
  choices: string[],
): Record<string, string | number | boolean | null> {
  const boxes = choices.map((id) => [CODE_SERVICE_BOX + id, services?.includes(id) ?? false]);
  return {
    ...terms,
    ...Object.fromEntries(boxes),
    name: code,
    type: amountCents === null ? "percent" : "amount",
    size: amountCents === null ? percent : amountText(amountCents),
  };
}
