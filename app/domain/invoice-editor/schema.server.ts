import { z } from "zod";
import { checkboxField, lineField, optional, textField } from "../basics/fields";
import { dateField } from "../basics/typed-date";
import type { Rates } from "../catalog/products";
import { serviceName } from "../catalog/store.server";
import { type LineInput, MAX_LINES } from "../orders/lines";
import {
  hoursDescription,
  isTime,
  kindNamed,
  LINE_KINDS,
  readPrice,
  readQuantity,
  type TypedLine,
  withDecimalPoint,
} from "./typed-lines";

/** A line of the form, with where it stands there. Blank lines are left out, but are counted. */
export interface PostedLine extends LineInput {
  slot: number;
  number: number;
}

const text = z.string({ message: "it was sent twice" }).optional();
const typedLine = z.object({
  id: text,
  kind: text,
  service: text,
  description: text,
  quantity: text,
  unitPrice: text,
  tax: text,
});
const descriptionField = textField("the description", 2000);

function isBlank({ kind, quantity, description, unitPrice, service, id }: TypedLine): boolean {
  // Hours need no description or price, so their number may be all that was typed.
  if (kind === "hours" && !["", "1"].includes(quantity?.trim() ?? "")) return false;
  return !`${description ?? ""}${unitPrice ?? ""}${service ?? ""}${id ?? ""}`.trim();
}

function readLine(
  typed: TypedLine,
  rates: Rates,
  refuse: (field: string, problem: string) => void,
): LineInput | null {
  const kind = kindNamed(typed.kind);
  const { id, service, tax } = typed;
  if (typed.kind && !kind) refuse("kind", `the kind must be one of ${LINE_KINDS.join(", ")}`);
  if (kind === "hours" && !service) {
    refuse("service", "choose a service for these hours");
    return null;
  }
  const standard = kind === "hours" && service ? hoursDescription(serviceName(service)) : "";
  const description = descriptionField.safeParse(typed.description?.trim() || standard);
  const quantity = readQuantity(typed);
  const price = readPrice(typed, rates);
  if (!description.success) refuse("description", description.error.issues[0]?.message ?? "");
  if ("problem" in quantity)
    refuse("quantity", `the ${isTime(kind) ? "time" : "quantity"} ${quantity.problem}`);
  if ("problem" in price) refuse("unitPrice", `the price ${price.problem}`);
  if (!description.success || "problem" in quantity || "problem" in price) return null;
  return {
    ...quantity,
    id: id || null,
    kind,
    description: description.data,
    unitPriceCents: price.cents,
    service: service === "" ? null : service,
    tax: tax === undefined ? undefined : tax.trim() || null,
  };
}

/** The posted list has a hole for each line that was removed. */
function readLines(
  posted: (TypedLine | undefined)[],
  rates: Rates,
  noun: string,
  context: z.RefinementCtx,
): PostedLine[] {
  const rows = posted.flatMap((typed, slot) => (typed ? { typed, slot } : []));
  if (rows.length > MAX_LINES) {
    context.addIssue({
      code: "custom",
      message: `${noun} can have at most ${MAX_LINES} lines.`,
    });
    return [];
  }
  if (rows.every(({ typed }) => isBlank(typed))) {
    const path = [rows[0]?.slot ?? 0, "description"];
    context.addIssue({ code: "custom", path, message: `${noun} needs at least one line.` });
  }
  return rows.flatMap(({ typed, slot }, index) => {
    if (isBlank(typed)) return [];
    const number = index + 1;
    const line = readLine(typed, rates, (field, problem) =>
      context.addIssue({
        code: "custom",
        path: [slot, field],
        message: `Line ${number}: ${problem}.`,
      }),
    );
    return line ? { ...line, slot, number } : [];
  });
}

const fields = z.object({
  client: optional(lineField("Client", 254)),
  lines: z
    .array(typedLine.optional(), {
      message: "Lines must be sent as lines[0].description and so on.",
    })
    .default([]),
  // What a post leaves out stays as the draft has it.
  poNumber: optional(lineField("PO number", 100)).optional(),
  dueOn: optional(dateField("Due date")).optional(),
  note: optional(textField("Note", 2000)).optional(),
  hasTimesheet: checkboxField.optional(),
  countsTowardQuote: checkboxField.optional(),
});

export type InvoiceForm = Omit<z.infer<typeof fields>, "lines"> & { lines: PostedLine[] };

function asProgramMeans(line: TypedLine | undefined): TypedLine | undefined {
  return line?.quantity ? { ...line, quantity: withDecimalPoint(line.quantity) } : line;
}

/** `rates` price the hours whose rate is left blank. A program's point is always a decimal one. */
export function invoiceSchema(
  rates: Rates,
  sender: "person" | "program",
  noun: "An invoice" | "A quote" = "An invoice",
): z.ZodType<InvoiceForm, z.ZodTypeDef, unknown> {
  return fields.extend({
    lines: fields.shape.lines.transform((lines, context) =>
      readLines(sender === "program" ? lines.map(asProgramMeans) : lines, rates, noun, context),
    ),
  });
}
