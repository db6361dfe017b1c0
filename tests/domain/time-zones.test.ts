import { expect, test } from "vitest";
import { isTimeZone } from "~/domain/basics/fields";
import { timeZoneOptions } from "~/domain/basics/time-zones";

const zoneOf = (timeZone: string) =>
  new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;

test("the list has every zone once, under its current name", () => {
  const values = timeZoneOptions("UTC").map(({ value }) => value);
  expect(values).toEqual(expect.arrayContaining(["Europe/Kyiv", "Asia/Kolkata", "America/Nuuk"]));
  expect(values.filter((value) => /Kiev|Calcutta|Saigon|Rangoon/.test(value))).toEqual([]);
  expect(values.every(isTimeZone)).toBe(true);
  const known = new Set([...Intl.supportedValuesOf("timeZone"), "UTC"]);
  expect(values.map(zoneOf).sort()).toEqual([...known].sort());
});

test.each(["Europe/Kiev", "Europe/Kyiv"])("a stored %s is the one choice for Kyiv", (stored) => {
  const options = timeZoneOptions(stored).filter(({ label }) => /Kiev|Kyiv/.test(label));
  expect(options).toEqual([{ value: stored, label: "Europe/Kyiv" }]);
});
