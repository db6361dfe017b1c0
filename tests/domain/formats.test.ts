import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { amountText, decimalsOf } from "~/domain/basics/currency";
import { CURRENCIES } from "~/domain/basics/currency-list";
import { weekStartOf } from "~/domain/basics/days";
import { moneyField } from "~/domain/basics/fields";
import { formatDate, formatInstant, formatMoney } from "~/domain/basics/format";
import {
  applyFormats,
  DEFAULT_FORMATS,
  type Formats,
  siteFormats,
  weekdayNames,
} from "~/domain/basics/formats";
import { readCents } from "~/domain/basics/typed-amount";
import { parseDate } from "~/domain/basics/typed-date";
import { formatSpans, parseOpeningHours } from "~/domain/calendars/opening-hours";
import { reasonFor } from "~/domain/ledger/reasons";
import { readValue } from "~/domain/transfer/import/amounts";
import { columnFor } from "~/domain/transfer/import/headings";
import { asSpreadsheet } from "~/domain/transfer/import/spreadsheet.server";

const use = (changes: Partial<Formats>) => applyFormats({ ...DEFAULT_FORMATS, ...changes });

let earlier: Formats;
beforeEach(() => {
  earlier = siteFormats();
  use({});
});
afterEach(() => applyFormats(earlier));

function typed(text: string): number | string {
  const { data, error } = moneyField("Price").safeParse(text);
  return data ?? error!.issues.map(({ message }) => message).join();
}

/** As an invoice's line reads it, where it may be negative. */
function typedOnLine(text: string): number | string {
  const reading = readCents(text.trim(), true);
  return "cents" in reading ? reading.cents : `Price ${reading.problem}`;
}

describe("an amount as typed", () => {
  test.each([
    [
      "usd",
      120_050,
      [
        "1,200.50",
        "1.200,50",
        "1 200,50",
        "1\u202f200,50",
        "1'200.5",
        "$ 1200.50",
        "US$1,200.50",
        "1200,5 usd",
      ],
    ],
    ["usd", 120_000, ["1,200", "$1,200", "1200.", "001200", "01,200", "１，２００"]],
    ["usd", 50, [".5", "$.50", "0,50"]],
    ["eur", 9000, ["€90", "90 EUR", "90€", "eur 90", "90,-", "90,– €", "€ 90,00"]],
    ["chf", 120_050, ["CHF 1’200.50", "Fr. 1200.50"]],
    ["cad", 9000, ["$90", "CA$90", "90 CAD", "90,00 $"]],
    ["sek", 9000, ["90 kr", "SEK 90"]],
    ["inr", 12_345_600, ["₹1,23,456", "Rs. 123456"]],
    ["jpy", 15_000, ["¥15,000", "￥１５０００", "15000円", "15 000", "15000.00"]],
  ])("in %s is %i", (currency, cents, spellings) => {
    use({ currency });
    expect(spellings.map((text) => typed(text))).toEqual(spellings.map(() => cents));
    expect(spellings.filter((text) => text !== "01,200").map(readValue)).toSatisfy(
      (readings: object[]) =>
        readings.every((reading) => "amount" in reading && reading.amount === cents),
    );
  });

  test.each([
    ["usd", "1.200", "could mean 1200 or 1.2. Write 1200, or use two decimals"],
    ["jpy", "15.000", "could mean 15000 or 15. Write 15000"],
    ["usd", "€90", "must be in US dollars. Convert it first"],
    ["usd", "CA$90", "must be in US dollars. Convert it first"],
    ["eur", "$90", "must be in euros. Convert it first"],
    ["eur", "€90 GBP", "must be in euros. Convert it first"],
    ["jpy", "150.50", "must be whole Japanese yen"],
    ["usd", "0.125", "can have at most two decimals"],
    ["usd", "1000000", "must be at most $999,999.99"],
    ["jpy", "100000000", "must be at most ¥99,999,999"],
    ["jpy", "lots", "must be an amount such as 150 or 15,000"],
  ])("in %s, %s is refused with its cause", (currency, text, cause) => {
    use({ currency });
    expect(typed(text)).toBe(`Price ${cause}`);
  });

  test.each([
    "",
    "$",
    "1e3",
    "90k",
    "10-20",
    "1,2,3",
    "12 34",
    "1.2.3",
    "--5",
    "(-5)",
    "10²",
    "9".repeat(400),
  ])("%j is no amount", (text) => {
    expect(typedOnLine(text)).toBe("Price must be an amount such as 150 or 1,200.50");
  });

  test.each(["-90", "−90", "–90", "— 90", "－90", "-$90", "$-90", "90-", "($90.00)"])(
    "%s is negative only where that is allowed",
    (text) => {
      expect(typedOnLine(text)).toBe(-9000);
      expect(typed(text)).toMatch(/must be an amount/);
      expect(readValue(text)).toEqual({ problem: expect.stringContaining("is negative") });
    },
  );
});

test("in every currency, an amount as shown reads back, and is hidden from a role without prices", () => {
  const member = { kind: "person", role: "member" } as Parameters<typeof reasonFor>[0];
  for (const currency of CURRENCIES) {
    use({ currency });
    const shown = formatMoney(123_456);
    expect(shown.includes("."), currency).toBe(decimalsOf() === 2);
    expect([typed(shown), typed(amountText(123_456))], currency).toEqual([123_456, 123_456]);
    expect(typedOnLine(formatMoney(-5))).toBe(-5);

    const reason = `Refund of ${shown} on order 12`;
    expect(reasonFor(SYSTEM, reason)).toBe(reason);
    expect(reasonFor(member, reason)).toBe("Refund on order 12");
    expect(reasonFor(member, `Sold for 90 ${currency.toUpperCase()}`)).toBe("Sold");
    use({ currency: "eur" });
    expect(reasonFor(member, reason)).toBe("Refund on order 12");
  }
});

test("an import takes only the site's currency in a heading or a workbook's formats", () => {
  use({ currency: "eur" });
  const remarksOn = (...currencySigns: string[]) =>
    asSpreadsheet({ sheets: [], currencySigns }).remarks;
  expect([columnFor("Value (EUR)"), columnFor("Value (USD)")]).toEqual(["value", null]);
  expect(readValue("$90")).toEqual({ problem: 'Value "$90" is not in euros. Convert it first' });
  expect(remarksOn("€")).toEqual([]);
  expect(remarksOn("€", "$")).toEqual(["The workbook uses $, but a Value is read as euros."]);
});

test.each([
  [{}, "Mar 4, 2027, 12:05 AM EST", "Thursday, March 4", "2027-03-04"],
  [{ clock: "24", dateOrder: "dmy" }, "4 Mar 2027, 00:05 EST", "Thursday, 4 March", "2027-04-03"],
  [{ dateOrder: "ymd" }, "2027-03-04, 12:05 AM EST", "Thursday, March 4", null],
] as const)("times and dates follow %j", (formats, instant, day, reading) => {
  use(formats);
  const at = "2027-03-04T05:05:00Z";
  expect(formatInstant(at, "America/New_York")).toBe(instant);
  expect(formatInstant(at, "America/New_York", "day")).toBe(day);
  expect(parseDate("3/4/2027")).toBe(reading);
  expect(parseDate("2027-03-04")).toBe("2027-03-04");
  expect(formatDate("2027-03-04", DEFAULT_FORMATS)).toBe("Mar 4, 2027");
});

test.each([
  ["sunday", "2027-03-07", "Sunday", "Saturday"],
  ["monday", "2027-03-01", "Monday", "Sunday"],
  ["saturday", "2027-03-06", "Saturday", "Friday"],
] as const)("a week can begin on %s", (firstWeekday, start, first, last) => {
  use({ firstWeekday });
  expect(weekStartOf("2027-03-07")).toBe(start);
  expect([weekdayNames()[0], weekdayNames()[6]]).toEqual([first, last]);
});

test("opening hours shown on a 24-hour clock read back as they were", () => {
  use({ clock: "24" });
  for (let fromMinute = 0; fromMinute < 1440; fromMinute += 30) {
    for (let toMinute = fromMinute + 30; toMinute <= 1440; toMinute += 30) {
      const span = { fromMinute, toMinute };
      const earlyShift = fromMinute > 60 ? [{ fromMinute: 0, toMinute: fromMinute - 30 }] : [];
      for (const spans of [[span], [...earlyShift, span]]) {
        expect(parseOpeningHours(formatSpans(spans))).toEqual({ spans });
      }
    }
  }
});
