import { afterEach, expect, test, vi } from "vitest";
import { decodeCalendar } from "~/domain/calendars/busy/decode";
import { busyIn, readCalendar, withHeader } from "../support/calendar-reading";
import { calendarOf } from "../support/scheduling";

afterEach(() => vi.unstubAllEnvs());

const WEEKLY = [
  "UID:weekly",
  "DTSTART;TZID=America/New_York:20200106T090000",
  "DTEND;TZID=America/New_York:20200106T100000",
  "RRULE:FREQ=WEEKLY;BYDAY=MO",
];

test.each(["UTC", "Pacific/Kiritimati", "America/Los_Angeles"])(
  "all-day and floating events fall in the business zone on a server in %s",
  (zone) => {
    vi.stubEnv("TZ", zone);
    const calendar = calendarOf(
      ["DTSTART;VALUE=DATE:20270307", "RRULE:FREQ=WEEKLY;COUNT=3", "EXDATE;VALUE=DATE:20270321"],
      ["DTSTART:20270323T090000", "DURATION:PT45M"],
      ["DTSTART;VALUE=DATE:20270225", "DTEND;VALUE=DATE:20270302"],
    );
    expect(busyIn(calendar)).toEqual([
      "25 05:00/02 05:00",
      "07 05:00/08 05:00",
      "14 05:00/15 04:00",
      "23 13:00/23 13:45",
    ]);
  },
);

test("a series keeps its clock time over daylight saving, less its exceptions", () => {
  const calendar = calendarOf([
    ...WEEKLY,
    "EXDATE;TZID=America/New_York:20270301T090000",
    "EXDATE:20270322T130000Z,20270329T130000Z",
    "RDATE;TZID=America/New_York:20270310T150000",
    "RDATE;VALUE=PERIOD:20270311T150000Z/PT2H,20270312T150000Z/20270312T153000Z",
  ]);
  expect(busyIn(calendar)).toEqual([
    "08 14:00/08 15:00",
    "10 20:00/10 21:00",
    "11 15:00/11 17:00",
    "12 15:00/12 15:30",
    "15 13:00/15 14:00",
  ]);
});

test("moved and cancelled instances replace theirs, wherever they stand in the file", () => {
  const instance = (day: string) => [
    "UID:weekly",
    `RECURRENCE-ID;TZID=America/New_York:${day}T090000`,
  ];
  const calendar = calendarOf(
    [...instance("20270301"), "DTSTART:20270302T180000Z", "DTEND:20270302T183000Z"],
    WEEKLY,
    [...instance("20270308"), "DTSTART:20270308T140000Z", "DURATION:PT1H", "STATUS:CANCELLED"],
    [...instance("20270315"), "DTSTART:20270415T140000Z", "DURATION:PT1H"],
    [...instance("20270503"), "DTSTART:20270330T140000Z", "DURATION:PT1H"],
  );
  expect(busyIn(calendar)).toEqual([
    "02 18:00/02 18:30",
    "22 13:00/22 14:00",
    "29 13:00/29 14:00",
    "30 14:00/30 15:00",
  ]);
});

test.each([
  ["FREQ=DAILY;UNTIL=20270303T000000Z", ["02", "03"]],
  ["FREQ=DAILY;UNTIL=20270302T235959Z", ["02"]],
  ["FREQ=DAILY;UNTIL=20270304", ["02", "03", "04"]],
  ["INTERVAL=2;FREQ=WEEKLY;BYDAY=TU,TH;WKST=SU;", ["02", "04", "16", "18", "30"]],
  ["FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", ["02", "31"]],
])("the rule %s in Tokyo gives the days %j", (rule, days) => {
  const event = ["DTSTART;TZID=Asia/Tokyo:20270302T090000", "DURATION:PT1H", `RRULE:${rule}`];
  expect(busyIn(calendarOf(event)).map((time) => time.slice(0, 2))).toEqual(days);
});

test.each([
  ["W. Europe Standard Time", "08:00"],
  ['"Pacific Standard Time"', "16:00"],
  ['"(UTC-05:00) Eastern Time (US & Canada)"', "13:00"],
  ["(UTC+05:30) Chennai, Kolkata, Mumbai, New Delhi", "03:30"],
  ["/mozilla.org/20070129_1/Europe/London", "09:00"],
  ["GMT+0200", "07:00"],
  ["UTC+01:00", "08:00"],
  ['"(UTC+03:00) Minsk"', "06:00"],
  ['"(GMT-05.00) Eastern Time (US & Canada)"', "13:00"],
  ["Eastern Daylight Time", "13:00"],
  ["Pacific Time (US & Canada)", "16:00"],
  ["EST", "13:00"],
  ["CEST", "08:00"],
  [" America/Los Angeles ", "16:00"],
  ["/freeassociation.sourceforge.net/Tzfile/America/Argentina/Salta", "12:00"],
  ["Europe/Kyiv", "07:00"],
  ["tzone://Microsoft/Utc", "09:00"],
])("09:00 in the zone %s is %s UTC", (zone, time) => {
  const [busy] = busyIn(calendarOf([`DTSTART;TZID=${zone}:20270316T090000`, "DURATION:PT1H"]));
  expect(busy?.slice(0, 8)).toBe(`16 ${time}`);
});

test("a zone is found by the file's own rules, or else assumed with a warning", () => {
  const calendar = calendarOf(["DTSTART;TZID=Office:20270316T090000", "DURATION:PT1H"]);
  const rule = (kind: string, from: string, to: string, month: number) =>
    `BEGIN:${kind}\nDTSTART:16010101T020000\nTZOFFSETFROM:${from}\nTZOFFSETTO:${to}\n` +
    `RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=${month}\nEND:${kind}\n`;
  const rules = rule("STANDARD", "+0200", "+0100", 10) + rule("DAYLIGHT", "+0100", "+0200", 3);
  const zone = `BEGIN:VTIMEZONE\nTZID:Office\n${rules}END:VTIMEZONE\n`;
  expect(busyIn(calendar.replace("BEGIN:VEVENT", `${zone}$&`))).toEqual(["16 08:00/16 09:00"]);

  expect(busyIn(calendar)).toEqual(["16 13:00/16 14:00"]);
  expect(readCalendar(calendar).warning).toContain('"Office" is not known');
});

test("a calendar's own zone holds its all-day and floating events", () => {
  const calendar = calendarOf(
    ["DTSTART;VALUE=DATE:20270310"],
    ["DTSTART:20270316T090000", "DURATION:PT1H"],
  );
  const inZone = (...lines: string[]) => busyIn(withHeader(calendar, ...lines));
  expect(inZone("X-WR-TIMEZONE:Europe/Berlin")).toEqual(["09 23:00/10 23:00", "16 08:00/16 09:00"]);
  expect(inZone("X-WR-TIMEZONE:UTC")).toEqual(["10 05:00/11 05:00", "16 09:00/16 10:00"]);
  expect(inZone("BEGIN:VTIMEZONE", "TZID:Asia/Tokyo", "END:VTIMEZONE")).toEqual([
    "10 05:00/11 05:00",
    "16 00:00/16 01:00",
  ]);
  const tokyo = withHeader(calendar, "X-WR-TIMEZONE:Asia/Tokyo");
  expect(busyIn(tokyo + calendar)).toHaveLength(3);
});

test("a change to this and all later instances moves them, until the next such change", () => {
  const from = (day: string) => [
    "UID:weekly",
    `RECURRENCE-ID;RANGE=THISANDFUTURE;TZID=America/New_York:${day}T090000`,
  ];
  const calendar = calendarOf(
    WEEKLY,
    [...from("20270308"), "DTSTART;TZID=America/New_York:20270309T110000", "DURATION:PT30M"],
    [...from("20270322"), "STATUS:CANCELLED"],
  );
  expect(busyIn(calendar)).toEqual(["01 14:00/01 15:00", "09 16:00/09 16:30", "16 15:00/16 15:30"]);
});

test("free and cancelled events block nothing, and an alarm is not its event", () => {
  const hour = (day: string) => [`DTSTART:202703${day}T150000Z`, "DURATION:PT1H"];
  const calendar = calendarOf(
    [...hour("01"), "TRANSP:TRANSPARENT"],
    [...hour("02"), "STATUS:CANCELLED"],
    [...hour("03"), "X-MICROSOFT-CDO-BUSYSTATUS:FREE"],
    ["BEGIN:VALARM", "DURATION:PT5M", "END:VALARM", ...hour("04"), "STATUS:TENTATIVE"],
  );
  expect(busyIn(calendar)).toEqual(["04 15:00/04 16:00"]);
});

test("line endings, folding, case and encoding make no difference", () => {
  const calendar = calendarOf(WEEKLY);
  const expected = busyIn(calendar);
  expect(expected).toHaveLength(5);
  for (const bytes of [
    Buffer.from(`\ufeff\n${calendar.replaceAll("\r\n", "\n\n")}`),
    Buffer.from(calendar.replaceAll("\r\n", "\r").replaceAll("New_", "Ne\r\tw_")),
    Buffer.from(calendar.replace(":2020", ":20  \r\n 20").replace("WEEK", "WE \r\n EK")),
    Buffer.from(calendar.toLowerCase()),
    Buffer.from(`\ufeff${calendar}`, "utf16le"),
  ]) {
    expect(busyIn(decodeCalendar(bytes))).toEqual(expected);
  }
});

test.each([
  ["<!doctype html><title>Sign in</title>", "not an iCalendar"],
  ["", "not an iCalendar (.ics) file: it is empty"],
  [calendarOf(WEEKLY).replace("END:VCALENDAR", ""), "cut short"],
  ["PK\u0003\u0004BEGIN:VCALENDAR", "ZIP archive"],
  [calendarOf(WEEKLY) + calendarOf(WEEKLY).slice(0, 60), "cut short"],
])("a file that cannot be trusted is refused (%#)", (text, message) => {
  expect(() => readCalendar(text)).toThrow(message);
});
