import { expect, test } from "vitest";
import { minutesField, parseDuration } from "~/domain/basics/duration";

const field = minutesField("Minutes", { min: 1, max: 1440 });

function refusalOf(typed: unknown): string | undefined {
  return field.safeParse(typed).error?.issues[0]?.message;
}

test.each([
  ["90", 90],
  ["1,200", 1200],
  ["1:30", 90],
  ["01:30:00", 90],
  ["0:45", 45],
  ["1h 30m", 90],
  [" 1H30 ", 90],
  ["1 hour and 30 minutes", 90],
  ["1 hr, 30 min.", 90],
  ["2 hours", 120],
  ["1.5h", 90],
  ["1,5 h", 90],
  ["4.1h", 246],
  ["90 min", 90],
])("a Minutes field reads %j as %i", (typed, minutes) => {
  expect(field.parse(typed)).toBe(minutes);
});

test.each(["", undefined, "soon", "-5", "1.5", "1.200", "1:75", "1:30:20", "1:30 pm", "1e999"])(
  "a Minutes field refuses %j, and shows what it takes",
  (typed) => {
    expect(refusalOf(typed)).toBe(
      "Minutes must be a whole number from 1 to 1440, or a length such as 1:30 or 1h 30m",
    );
  },
);

test.each(["0", "0:00", "25h"])("a Minutes field holds %j to its range", (typed) => {
  expect(refusalOf(typed)).toBe("Minutes must be a whole number from 1 to 1440");
});

test("only a bare number depends on the unit of its column", () => {
  expect(parseDuration("2", "hours")).toEqual({ minutes: 120 });
  expect(parseDuration("2m", "hours")).toEqual({ minutes: 2 });
  expect(parseDuration("1,200", "hours")).toEqual({ doubtful: "1,200" });
});
