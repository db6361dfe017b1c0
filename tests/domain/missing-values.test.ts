import { expect, test } from "vitest";
import { z } from "zod";
import {
  choiceField,
  emailField,
  lineField,
  optional,
  passwordField,
  textField,
} from "~/domain/basics/fields";
import { whenMissing } from "~/web/request/forms.server";
import { validate } from "~/web/request/validate.server";

const TOAST = { title: "Missing Information" };

async function refusalOf(field: z.ZodTypeAny, value?: string) {
  const { faults } = await validate(
    z.object({ field }),
    value === undefined ? {} : { field: value },
  );
  return { message: faults!.fieldErrors.field, toast: whenMissing(TOAST)!(faults!) };
}

test.each([
  ["Name is required", lineField("Name")],
  ["Message is required", textField("Message")],
  ["Email is required", emailField],
  ["Password is required", passwordField()],
  [
    "Tell us your name",
    z.preprocess((value) => value ?? "", z.string().min(1, "Tell us your name")),
  ],
])("an empty or absent field brings the toast, and says: %s", async (message, field) => {
  expect(await refusalOf(field, "")).toEqual({ message, toast: TOAST });
  expect(await refusalOf(field)).toEqual({ message, toast: TOAST });
});

test.each([
  ["Name must be at most 3 characters", optional(lineField("Name", 3))],
  ["Enter an email address such as name@example.com", emailField],
  ["Choose a size", choiceField(["small"], "Choose a size")],
  ["A digit is required", lineField("Code").refine(() => false, "A digit is required")],
])("a wrong value brings no toast, though it says: %s", async (message, field) => {
  expect(await refusalOf(field, "wrong")).toEqual({ message, toast: undefined });
});
