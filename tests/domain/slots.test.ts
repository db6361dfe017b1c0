import fc from "fast-check";
import { expect, test } from "vitest";
import { daysOfMonth, spanOfDates, weekAround } from "~/domain/basics/days";
import { intervalOf, minutesIn, overlaps } from "~/domain/basics/interval";
import { addressField, spansField } from "~/domain/calendars/fields";
import { formatSpans } from "~/domain/calendars/opening-hours";
import { findSlots, type SlotSearch } from "~/domain/calendars/slots";
import { canClientChange, sessionLengths } from "~/domain/sessions/booking-rules";

const NEW_YORK = "America/New_York";

function slotsOf(date: string, search: Partial<SlotSearch> = {}): string[] {
  return findSlots({
    weeklyHours: [1, 2, 3, 4, 5].map((weekday) => ({ weekday, fromMinute: 540, toMinute: 1080 })),
    timeZone: NEW_YORK,
    range: spanOfDates(date, date, NEW_YORK),
    minutes: 30,
    taken: [],
    ...search,
  }).map((slot) => slot.toISOString().slice(0, 16));
}

test("hours that open at 09:00 in New York follow its change to daylight saving", () => {
  expect(slotsOf("2027-03-12")[0]).toBe("2027-03-12T14:00");
  expect(slotsOf("2027-03-15")[0]).toBe("2027-03-15T13:00");
  expect(slotsOf("2027-03-13")).toEqual([]);
});

test("a session ends by closing time, and may touch a booking but not overlap it", () => {
  const taken = [intervalOf(new Date("2027-03-12T15:00Z"), 390)];
  expect(slotsOf("2027-03-12", { minutes: 60, taken })).toEqual([
    "2027-03-12T14:00",
    "2027-03-12T21:30",
    "2027-03-12T21:45",
    "2027-03-12T22:00",
  ]);
});

test("the nights on which clocks change have an hour less or more", () => {
  const night = { weeklyHours: [{ weekday: 7, fromMinute: 0, toMinute: 240 }], minutes: 15 };
  expect(slotsOf("2027-03-14", night)).toHaveLength(12);
  expect(slotsOf("2027-11-07", night)).toHaveLength(20);
  expect(daysOfMonth("2027-03", NEW_YORK).map(minutesIn).slice(12, 15)).toEqual([1440, 1380, 1440]);
});

test("a session can run over midnight when both days are open", () => {
  const weeklyHours = [
    { weekday: 1, fromMinute: 23 * 60 + 30, toMinute: 24 * 60 },
    { weekday: 2, fromMinute: 0, toMinute: 30 },
  ];
  expect(slotsOf("2027-03-15", { weeklyHours, minutes: 60 })).toEqual(["2027-03-16T03:30"]);
});

test("the slots are exactly the open quarter hours that touch nothing taken", () => {
  const opening = new Date("2027-03-12T14:00Z");
  const takenTime = fc
    .tuple(fc.integer({ min: -60, max: 600 }), fc.integer({ min: 1, max: 120 }))
    .map(([offset, minutes]) => intervalOf(intervalOf(opening, offset).endsAt, minutes));
  const property = fc.property(
    fc.array(takenTime, { maxLength: 6 }),
    fc.integer({ min: 1, max: 120 }),
    (taken, minutes) => {
      const expected = slotsOf("2027-03-12", { minutes }).filter(
        (slot) => !taken.some((time) => overlaps(time, intervalOf(new Date(`${slot}Z`), minutes))),
      );
      expect(slotsOf("2027-03-12", { minutes, taken })).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 4, numRuns: 100 });
});

test("weeks start on Sunday", () => {
  for (const date of ["2027-03-07", "2027-03-13"]) {
    expect(weekAround(date, "UTC").startsAt).toEqual(new Date("2027-03-07T00:00Z"));
  }
});

test("a client can change a session until the cancellation notice begins", () => {
  const session = { status: "scheduled", startsAt: new Date("2027-03-12T14:00Z") } as const;
  expect(canClientChange(session, 24, new Date("2027-03-11T13:59:59Z"))).toBe(true);
  expect(canClientChange(session, 24, new Date("2027-03-11T14:00:00Z"))).toBe(false);
  expect(canClientChange({ ...session, status: "confirmed" }, 24, new Date(0))).toBe(false);
});

test("the lengths on offer let a remainder be spent", () => {
  expect(sessionLengths(300, 60)).toEqual([15, 30, 45, 60]);
  expect(sessionLengths(19, 60)).toEqual([15, 19]);
  expect(sessionLengths(0, 60)).toEqual([]);
});

test.each([
  ["9:00-17:00", "9:00 AM - 5:00 PM"],
  [" 9am – 5 p.m. ", "9:00 AM - 5:00 PM"],
  ["0900 to 1700", "9:00 AM - 5:00 PM"],
  ["9-5pm", "9:00 AM - 5:00 PM"],
  ["9.30-noon; 1-5pm,", "9:30 AM - 12:00 PM, 1:00 PM - 5:00 PM"],
  ["12:00 AM - 12:00 AM", "12:00 AM - 12:00 AM"],
  ["18:00-24:00", "6:00 PM - 12:00 AM"],
  ["9-12, 1-5", "9:00 AM - 12:00 PM, 1:00 PM - 5:00 PM"],
  ["9:00-12:00, 1:30-5:00", "9:00 AM - 12:00 PM, 1:30 PM - 5:00 PM"],
  ["09:00-12:00, 1-5", "9:00 AM - 12:00 PM, 1:00 PM - 5:00 PM"],
  ["9-5", "9:00 AM - 5:00 PM"],
  ["9am-5", "9:00 AM - 5:00 PM"],
  ["1pm-5", "1:00 PM - 5:00 PM"],
  ["7-3", "7:00 AM - 3:00 PM"],
  ["7-12", "7:00 AM - 12:00 PM"],
  ["8-11", "8:00 AM - 11:00 AM"],
  ["12-4", "12:00 PM - 4:00 PM"],
  ["5-8", "5:00 PM - 8:00 PM"],
  ["6-9pm", "6:00 PM - 9:00 PM"],
  ["1-5am", "1:00 AM - 5:00 AM"],
  ["01:00-05:00", "1:00 AM - 5:00 AM"],
  ["9-12, 01:00am-05:00am", "9:00 AM - 12:00 PM, 1:00 AM - 5:00 AM"],
  ["7-11, 1-5", "7:00 AM - 11:00 AM, 1:00 PM - 5:00 PM"],
  ["9-5, 7-9", "9:00 AM - 5:00 PM, 7:00 PM - 9:00 PM"],
  ["5:00-8:00, 13:00-17:00", "5:00 AM - 8:00 AM, 1:00 PM - 5:00 PM"],
  ["Closed", ""],
  ["", ""],
])("opening hours typed as %j read as %j", (typed, shown) => {
  expect(formatSpans(spansField("Monday").parse(typed))).toBe(shown);
});

test.each([
  ["17:00-9:00", "ends before it starts"],
  ["5pm-9am", "ends before it starts"],
  ["4-2", "ends before it starts"],
  ["6-9", '"6-9" could mean 6:00 AM - 9:00 AM or 6:00 PM - 9:00 PM. Add am or pm'],
  ["1-5, 9-11", '"9-11" could mean'],
  ["5-12", "could mean"],
  ["09:00-12:00, 01:00-05:00", "comes after later hours. Add am or pm"],
  ["9:00", "is not a range of times"],
  ["9:00-25:00", "is not a range of times"],
])("opening hours typed as %j are refused", (typed, message) => {
  expect(spansField("Monday").safeParse(typed).error?.issues[0]?.message).toContain(message);
});

test("saved opening hours read back as themselves, so saving them again changes nothing", () => {
  for (let fromMinute = 0; fromMinute < 1440; fromMinute += 30) {
    for (let toMinute = fromMinute + 30; toMinute <= 1440; toMinute += 30) {
      const spans = [{ fromMinute, toMinute }];
      expect(spansField("Monday").parse(formatSpans(spans))).toEqual(spans);
    }
  }
});

test("a pasted address gains its scheme, and only web addresses pass", () => {
  const field = addressField("Link");
  expect(field.parse(" webcal://example.com/a.ics ")).toBe("https://example.com/a.ics");
  expect(field.parse("example.com/room")).toBe("https://example.com/room");
  for (const typed of ["javascript:alert(1)", "file:///calendar.ics", "two words"]) {
    expect(field.safeParse(typed).success).toBe(false);
  }
});
