import fc from "fast-check";
import { expect, test } from "vitest";
import { DomainError } from "~/domain/basics/errors";
import { intervalOf, minutesIn, overlaps } from "~/domain/basics/interval";
import {
  busyIn,
  readCalendar,
  SAMPLE_NAMES,
  sampleCalendar,
  withHeader,
  YEAR_2027,
} from "../support/calendar-reading";
import { calendarOf } from "../support/scheduling";

const AT_THREE = ["DTSTART:20270302T150000Z", "DTEND:20270302T160000Z"];
const THREE_TO_FOUR = "02 15:00/02 16:00";
const SOUND = ["DTSTART:20270331T150000Z", "DTEND:20270331T160000Z"];
const SOUND_TIME = "31 15:00/31 16:00";

function daysIn(calendar: string): string {
  return busyIn(calendar)
    .map((time) => time.slice(0, 2))
    .join(" ");
}

test.each([
  ["rdate-date-with-z", ["02-02T15:00 60"]],
  ["freebusy", ["02-02T15:00 120"]],
  ["all-day-until-other-zone", ["08-03T04:00 1440", "08-10T04:00 1440", "08-17T04:00 1440"]],
  ["end-before-start", ["02-02T15:00 30"]],
  ["override-repeats-rule", ["02-02T15:00 60", "02-10T15:00 60", "02-16T15:00 60"]],
  ["older-sequence", ["02-02T19:00 60"]],
  ["declined-invitation", []],
  ["tzid-leading-space", ["01-08T10:00 60"]],
  ["never-occurs", []],
])("%s.ics is busy at %j", (name, expected) => {
  const { times } = readCalendar(sampleCalendar(`${name}.ics`), { window: YEAR_2027 });
  const shown = times.map(
    (time) => `${time.startsAt.toISOString().slice(5, 16)} ${minutesIn(time)}`,
  );
  expect(shown).toEqual(expected);
});

test.each([
  [["DTSTART:2027-03-02T15:00:00.000Z", "DTEND:2027-03-02T17:00:00+01:00"], [THREE_TO_FOUR]],
  [["DTSTART:20270302 150000Z", "DTEND:20270302T150000Z", "DURATION:PT1H"], [THREE_TO_FOUR]],
  [["DTSTART:20270302T230000Z", "DTEND:20270302T240000Z"], ["02 23:00/03 00:00"]],
  [["DTSTART:20270302T150000Z", "DTEND;VALUE=DATE:20270302"], ["02 15:00/03 00:00"]],
  [["DTSTART:20270302Z", "DURATION:PT0S"], ["02 05:00/03 05:00"]],
  [["DTSTART:20270313T120000", "DURATION:P1D"], ["13 17:00/14 16:00"]],
  [["DTSTART:20270314T023000", "DURATION:PT1H"], ["14 07:30/14 08:30"]],
  [
    [...AT_THREE, "RDATE;VALUE=DATE:20270304"],
    [THREE_TO_FOUR, "04 15:00/04 16:00"],
  ],
  [[...AT_THREE, "RRULE:FREQ=DAILY;COUNT=-1;INTERVAL=0;BYDAY=;UNTIL=20270302"], [THREE_TO_FOUR]],
  [[...AT_THREE, "RRULE:FREQ=DAILY;UNTIL=20200101"], [THREE_TO_FOUR]],
  [[...AT_THREE, "RRULE:FREQ=MINUTELY;INTERVAL=30;COUNT=3"], ["02 15:00/02 17:00"]],
  [[...AT_THREE, "RRULE:FREQ=DAILY;COUNT=2", "EXRULE:FREQ=WEEKLY;BYDAY=WE"], [THREE_TO_FOUR]],
  [[...AT_THREE, "TRANSP:TRANSPARENT", "X-MICROSOFT-CDO-BUSYSTATUS:OOF"], [THREE_TO_FOUR]],
  [["DTSTART:20130230T150000Z", "STATUS:CANCELED"], []],
  [["DTSTART:20130302T150000Z", "DTEND:never", "EXDATE:none"], []],
])("%j is read with no note", (lines, expected) => {
  expect(busyIn(calendarOf(lines))).toEqual(expected);
  expect(readCalendar(calendarOf(lines)).warning).toBeNull();
});

const EVERY_HOUR = [...Array(24).keys()].join(",");
const EVERY_MINUTE = [...Array(60).keys()].join(",");

test.each([
  [["DTSTART:20270230T090000Z"], [], "no date that can be read, so it was skipped"],
  [["DTSTART:20270302T9am"], ["02 05:00/03 05:00"], "its whole day counts as busy"],
  [["DTEND:20270302T150000Z"], ["02 05:00/03 05:00"], "its whole day counts as busy"],
  [["DTSTART:20270302T150000Z", "DURATION:1 hour"], ["02 15:00/03 00:00"], "rest of its day"],
  [["DTSTART:20270302T160000Z", "DURATION:-PT1H"], [THREE_TO_FOUR], "ends before it starts"],
  [["DTSTART:20270304", "DTEND:20270302"], ["02 05:00/05 05:00"], "ends before it starts"],
  [[...AT_THREE, "EXDATE:March 2"], [THREE_TO_FOUR], "that time stays busy"],
  [[...AT_THREE, "RDATE:soon"], [THREE_TO_FOUR], "date that cannot be read"],
  [[...AT_THREE, "RECURRENCE-ID:first"], [THREE_TO_FOUR], "both count as busy"],
  [[...AT_THREE, "RRULE:FREQ=YEARLY;UNTL=20270101"], [THREE_TO_FOUR], "only in part"],
  [[...AT_THREE, "RRULE:FREQ=OFTEN"], [THREE_TO_FOUR], "rule that cannot be read"],
  [[...AT_THREE, "RRULE:COUNT=2"], [THREE_TO_FOUR], "rule that cannot be read"],
  [[...AT_THREE, "RRULE:FREQ=SECONDLY"], [THREE_TO_FOUR], "too many times"],
  [
    [
      "DTSTART:19700101T090000Z",
      `RRULE:FREQ=YEARLY;BYDAY=MO,TU,WE,TH,FR;BYHOUR=${EVERY_HOUR};BYMINUTE=${EVERY_MINUTE}`,
    ],
    [],
    "too many times",
  ],
])("an odd event is named, and the others are read (%#)", (lines, expected, note) => {
  const calendar = calendarOf(["SUMMARY:Odd\\, very", ...lines], SOUND);
  expect(busyIn(calendar)).toEqual([...expected, SOUND_TIME]);
  expect(readCalendar(calendar).warning).toMatch(new RegExp(`^The event "Odd, very" .*${note}`));
});

test("when the time for rules has run out, single events are still read", () => {
  const calendar = calendarOf([...AT_THREE, "RRULE:FREQ=DAILY"], SOUND);
  expect(busyIn(calendar, { timeForRulesMs: 0 })).toEqual([THREE_TO_FOUR, SOUND_TIME]);
  expect(readCalendar(calendar, { timeForRulesMs: 0 }).warning).toContain("had run out");
});

test("notes are limited, and an empty calendar says that it is", () => {
  const undated = Array.from({ length: 13 }, (_, index) => [`SUMMARY:Call ${index}`]);
  const notes = readCalendar(calendarOf(...undated)).warning?.split("\n");
  expect(notes?.slice(9)).toEqual([expect.stringContaining("Call 9"), "And 3 more."]);
  expect(readCalendar(calendarOf()).warning).toBe("The calendar has no events.");
});

test.each([
  ["UNTIL=20270315T230000Z", "02 09 16"],
  ["UNTIL=20270315T110000Z", "02 09 16"],
  ["UNTIL=20270316T000000Z", "02 09 16"],
  ["UNTIL=20270316T070000Z", "02 09 16"],
  ["UNTIL=20270315T235959Z", "02 09"],
  ["UNTIL=20270316T035959Z", "02 09"],
  ["COUNT=3\nEXDATE:20270308T230000Z", "02 16"],
  ["COUNT=3\nEXDATE;TZID=Asia/Tokyo:20270309T000000", "02 16"],
  ["COUNT=2;BYHOUR=9,17", "02 09"],
])("an all-day series with %j keeps the days %s", (ending, days) => {
  const series = ["DTSTART;VALUE=DATE:20270302", `RRULE:FREQ=WEEKLY;${ending}`];
  expect(daysIn(calendarOf(series))).toBe(days);
});

test("the newest version of a series and of each change counts, in any order", () => {
  const series = ["UID:a", ...AT_THREE];
  const change = (day: string, to: string, sequence: number) => [
    "UID:a",
    `SEQUENCE:${sequence}`,
    `RECURRENCE-ID:202703${day}T150000Z`,
    `DTSTART:202703${to}T150000Z`,
  ];
  const events = [
    [...series, "SEQUENCE:2", "RRULE:FREQ=WEEKLY;COUNT=4", "EXDATE:20270316T150000Z"],
    [...series, "SEQUENCE:1", "RRULE:FREQ=DAILY"],
    change("09", "10", 1),
    change("09", "11", 3),
    change("16", "17", 1),
  ];
  expect(daysIn(calendarOf(...events))).toBe("02 11 23");
  expect(daysIn(calendarOf(...events.toReversed()))).toBe("02 11 23");
  expect(daysIn(calendarOf(series, ["UID:a", "SEQUENCE:1", "STATUS:CANCELLED"]))).toBe("");
  expect(daysIn(calendarOf(series, ["UID:a", ...SOUND]))).toBe("02 31");
});

test("an invitation is free only if the calendar's own owner declined, or it was withdrawn", () => {
  const declinedBy = (address: string, ...header: string[]) => {
    const attendee = `ATTENDEE;CN="Lee: Ann";PARTSTAT=DECLINED:MAILTO:${address}`;
    return daysIn(withHeader(calendarOf([...AT_THREE, attendee]), ...header));
  };
  expect(declinedBy("Ann@example.com", "X-OWNER;CN=Ann:mailto:ann@example.com")).toBe("");
  expect(declinedBy("guest@example.com", "X-WR-CALNAME:ann@example.com")).toBe("02");
  expect(declinedBy("ann@example.com")).toBe("02");
  expect(declinedBy("ann@example.com", "METHOD:CANCEL")).toBe("");
});

test("a free/busy list blocks every period that is not free", () => {
  const list = calendarOf([
    "DTSTART:20270101T000000Z",
    "DTEND:20270401T000000Z",
    "FREEBUSY:20270302T150000Z/PT1H,20270303T150000Z/20270303T160000Z",
    "FREEBUSY;FBTYPE=FREE:20270304T150000Z/PT1H",
    "FREEBUSY;FBTYPE=BUSY-TENTATIVE:20270305T150000Z/PT1H",
  ]);
  expect(daysIn(list.replaceAll("VEVENT", "VFREEBUSY"))).toBe("02 03 05");
});

test("a missing BEGIN or END line, indentation or a stray line loses no event", () => {
  const calendar = calendarOf(AT_THREE, SOUND);
  for (const damaged of [
    calendar.replace("END:VEVENT", ""),
    calendar.replace("BEGIN:VEVENT", ""),
    calendar.replace("END:VEVENT", "BEGIN:VALARM\nEND:VEVENT"),
    calendar.replace("DTSTART", "DESCRIPTION:Plan\nBegin: noon\nEnd: late\nDTSTART"),
    calendar.replaceAll("\r\n", "\n    "),
    `Notice: undefined index\n${calendar}<!-- cached -->`,
  ]) {
    expect(busyIn(damaged)).toEqual([THREE_TO_FOUR, SOUND_TIME]);
  }
});

const PIECES = [
  ...':;=,/"\\ \n-09TZ\u0000\ud800',
  ..."99991231 00000101 99999999999999999999 TZID=x; BEGIN:VEVENT END:VCALENDAR".split(" "),
  ..."DURATION:P99999999999999999999W DURATION:-P9999999D DTEND:99991231T235959 DTSTART:00010101 RRULE:FREQ=DAILY;INTERVAL=99999999999 RRULE:FREQ=MONTHLY;BYSETPOS=0 RECURRENCE-ID;RANGE=THISANDFUTURE:99990101 RDATE:20270101/P TZOFFSETTO:+9999 X-WR-TIMEZONE:__proto__"
    .split(" ")
    .map((line) => `\n${line}\n`),
];

const cuts = fc.array(
  fc.record({ at: fc.nat(), length: fc.nat(12), put: fc.constantFrom("", ...PIECES) }),
  { minLength: 1, maxLength: 5 },
);

function damage(text: string, damages: { at: number; length: number; put: string }[]): string {
  return damages.reduce((whole, { at, length, put }) => {
    const index = at % (whole.length + 1);
    return whole.slice(0, index) + put + whole.slice(index + length);
  }, text);
}

test("a damaged calendar gives a sound reading or a clear refusal", () => {
  const samples = fc.constantFrom(...SAMPLE_NAMES.map(sampleCalendar));
  const check = fc.property(samples, cuts, (sample, damages) => {
    try {
      const { times, warning } = readCalendar(damage(sample, damages), { window: YEAR_2027 });
      const ends = times.flatMap(({ startsAt, endsAt }) => [startsAt, endsAt]);
      const stored = ends.map((instant) => instant.toISOString());
      expect(stored).toEqual([...new Set(stored)].sort());
      expect(warning ?? "").not.toMatch(/undefined|NaN|Invalid/);
    } catch (error) {
      if (!(error instanceof DomainError)) throw error;
      expect(error.message).toMatch(/not an iCalendar|cut short/);
    }
  });
  fc.assert(check, { seed: 1, numRuns: 1000 });
});

test("whatever is done to one event, the next is still busy", () => {
  const series = [...AT_THREE, "RRULE:FREQ=WEEKLY;BYDAY=TU", "EXDATE:20270309T150000Z"].join("\n");
  const hour = intervalOf(new Date("2027-03-31T15:00Z"), 60);
  const check = fc.property(cuts, (damages) => {
    const { times } = readCalendar(calendarOf([damage(series, damages)], SOUND));
    expect(times.some((time) => overlaps(time, hour))).toBe(true);
  });
  fc.assert(check, { seed: 1, numRuns: 500 });
});
