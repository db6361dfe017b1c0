import { afterEach, expect, test, vi } from "vitest";
import { decodeCalendar } from "~/domain/scheduling/busy/components";
import { readBusyTimes } from "~/domain/scheduling/busy/read.server";
import { calendarOf } from "../support/scheduling";

const MARCH = {
  window: { startsAt: new Date("2027-03-01T00:00Z"), endsAt: new Date("2027-04-01T00:00Z") },
  timeZone: "America/New_York",
};

afterEach(() => vi.unstubAllEnvs());

/** Each busy time as "day time/day time" in UTC. */
async function busyIn(text: string): Promise<string[]> {
  const short = (instant: Date) => instant.toISOString().slice(8, 16).replace("T", " ");
  const { times } = await readBusyTimes(text, MARCH);
  return times.map(({ startsAt, endsAt }) => `${short(startsAt)}/${short(endsAt)}`);
}

const WEEKLY = [
  "UID:weekly",
  "DTSTART;TZID=America/New_York:20200106T090000",
  "DTEND;TZID=America/New_York:20200106T100000",
  "RRULE:FREQ=WEEKLY;BYDAY=MO",
];

test.each(["UTC", "Pacific/Kiritimati", "America/Los_Angeles"])(
  "all-day and floating events fall in the business zone on a server in %s",
  async (zone) => {
    vi.stubEnv("TZ", zone);
    const calendar = calendarOf(
      ["DTSTART;VALUE=DATE:20270307", "RRULE:FREQ=WEEKLY;COUNT=3", "EXDATE;VALUE=DATE:20270321"],
      ["DTSTART:20270323T090000", "DURATION:PT45M"],
      ["DTSTART;VALUE=DATE:20270225", "DTEND;VALUE=DATE:20270302"],
    );
    expect(await busyIn(calendar)).toEqual([
      "25 05:00/02 05:00",
      "07 05:00/08 05:00",
      "14 05:00/15 04:00",
      "23 13:00/23 13:45",
    ]);
  },
);

test("a series keeps its clock time over daylight saving, less its exceptions", async () => {
  const calendar = calendarOf([
    ...WEEKLY,
    "EXDATE;TZID=America/New_York:20270301T090000",
    "EXDATE:20270322T130000Z,20270329T130000Z",
    "RDATE;TZID=America/New_York:20270310T150000",
    "RDATE;VALUE=PERIOD:20270311T150000Z/PT2H,20270312T150000Z/20270312T153000Z",
  ]);
  expect(await busyIn(calendar)).toEqual([
    "08 14:00/08 15:00",
    "10 20:00/10 21:00",
    "11 15:00/11 17:00",
    "12 15:00/12 15:30",
    "15 13:00/15 14:00",
  ]);
});

test("moved and cancelled instances replace theirs, wherever they stand in the file", async () => {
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
  expect(await busyIn(calendar)).toEqual([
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
])("the rule %s in Tokyo gives the days %j", async (rule, days) => {
  const event = ["DTSTART;TZID=Asia/Tokyo:20270302T090000", "DURATION:PT1H", `RRULE:${rule}`];
  expect((await busyIn(calendarOf(event))).map((time) => time.slice(0, 2))).toEqual(days);
});

test.each([
  ["W. Europe Standard Time", "08:00"],
  ['"Pacific Standard Time"', "16:00"],
  ['"(UTC-05:00) Eastern Time (US & Canada)"', "13:00"],
  ["(UTC+05:30) Chennai, Kolkata, Mumbai, New Delhi", "03:30"],
  ["/mozilla.org/20070129_1/Europe/London", "09:00"],
  ["GMT+0200", "07:00"],
])("09:00 in the zone %s is %s UTC", async (zone, time) => {
  const [busy] = await busyIn(
    calendarOf([`DTSTART;TZID=${zone}:20270316T090000`, "DURATION:PT1H"]),
  );
  expect(busy?.slice(0, 8)).toBe(`16 ${time}`);
});

test("a zone is found by the file's own rules, or else assumed with a warning", async () => {
  const calendar = calendarOf(["DTSTART;TZID=Office:20270316T090000", "DURATION:PT1H"]);
  const rule = (kind: string, from: string, to: string, month: number) =>
    `BEGIN:${kind}\nDTSTART:16010101T020000\nTZOFFSETFROM:${from}\nTZOFFSETTO:${to}\n` +
    `RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=${month}\nEND:${kind}\n`;
  const rules = rule("STANDARD", "+0200", "+0100", 10) + rule("DAYLIGHT", "+0100", "+0200", 3);
  const zone = `BEGIN:VTIMEZONE\nTZID:Office\n${rules}END:VTIMEZONE\n`;
  expect(await busyIn(calendar.replace("BEGIN:VEVENT", `${zone}$&`))).toEqual([
    "16 08:00/16 09:00",
  ]);

  expect(await busyIn(calendar)).toEqual(["16 13:00/16 14:00"]);
  expect((await readBusyTimes(calendar, MARCH)).warning).toContain('"Office" is not known');
});

test("a change to this and all later instances is not passed over in silence", async () => {
  const change = ["UID:weekly", "RECURRENCE-ID;RANGE=THISANDFUTURE:20270308T140000Z"];
  const calendar = calendarOf(WEEKLY, [...change, "DTSTART:20270308T160000Z", "DURATION:PT1H"]);
  expect((await readBusyTimes(calendar, MARCH)).warning).toContain("only its first instance");
});

test("free and cancelled events block nothing, and an alarm is not its event", async () => {
  const hour = (day: string) => [`DTSTART:202703${day}T150000Z`, "DURATION:PT1H"];
  const calendar = calendarOf(
    [...hour("01"), "TRANSP:TRANSPARENT"],
    [...hour("02"), "STATUS:CANCELLED"],
    [...hour("03"), "X-MICROSOFT-CDO-BUSYSTATUS:FREE"],
    ["BEGIN:VALARM", "DURATION:PT5M", "END:VALARM", ...hour("04"), "STATUS:TENTATIVE"],
  );
  expect(await busyIn(calendar)).toEqual(["04 15:00/04 16:00"]);
});

test("line endings, folding, case and encoding make no difference", async () => {
  const calendar = calendarOf(WEEKLY);
  const expected = await busyIn(calendar);
  expect(expected).toHaveLength(5);
  for (const bytes of [
    Buffer.from(`\ufeff\n${calendar.replaceAll("\r\n", "\n\n")}`),
    Buffer.from(calendar.replaceAll("\r\n", "\r").replaceAll("New_", "Ne\r\tw_")),
    Buffer.from(calendar.replace(":2020", ":20  \r\n 20").replace("WEEK", "WE \r\n EK")),
    Buffer.from(calendar.toLowerCase()),
    Buffer.from(`\ufeff${calendar}`, "utf16le"),
  ]) {
    expect(await busyIn(decodeCalendar(bytes))).toEqual(expected);
  }
});

test.each([
  ["<!doctype html><title>Sign in</title>", "not an iCalendar"],
  ["", "not an iCalendar"],
  [calendarOf(WEEKLY).replace("END:VCALENDAR", ""), "cut short"],
  [calendarOf(["SUMMARY:Leap", "DTSTART:20270230T090000Z"]), '"Leap" cannot be read'],
  [calendarOf(["DTSTART:20270301T090000Z", "RRULE:FREQ=SECONDLY"]), "more than once an hour"],
  [calendarOf(["DTSTART:20270301T090000Z", "RRULE:FREQ=DAILY;BYMINUTE=1,2"]), "once an hour"],
  [calendarOf(["DTSTART:20270301T090000Z", "RRULE:FREQ=OFTEN"]), "FREQ=OFTEN is not valid"],
  [calendarOf(["DTSTART:20270301T090000Z", "RRULE:COUNT=2"]), "COUNT=2 is not valid"],
])("a file that cannot be trusted is refused (%#)", async (text, message) => {
  await expect(readBusyTimes(text, MARCH)).rejects.toThrow(message);
});
