import { DateTime } from "luxon";
import { z } from "zod";
import { lineField } from "./fields";
import { type Formats, siteFormats } from "./formats";

/** What people type where the browser has no date input. One that has it sends "yyyy-M-d". */
const TYPED: Record<Formats["dateOrder"], string[]> = {
  mdy: ["M/d/yyyy"],
  dmy: ["d/M/yyyy", "d.M.yyyy", "d-M-yyyy"],
  ymd: ["yyyy/M/d", "yyyy.M.d"],
};

/** "3/12/2027" → "2027-03-12", by the site's order of dates. Null for anything but a real day. */
export function parseDate(typed: string): string | null {
  const text = typed.normalize("NFKC").trim();
  const formats = ["yyyy-M-d", ...TYPED[siteFormats().dateOrder]];
  const readings = formats.map((format) => DateTime.fromFormat(text, format, { zone: "utc" }));
  const day = readings.find(({ isValid, year }) => isValid && year >= 1900 && year < 9999);
  return day?.toISODate() ?? null;
}

export function dateField(label: string): z.ZodType<string, z.ZodTypeDef, unknown> {
  return lineField(label)
    .transform(parseDate)
    .pipe(z.string({ message: `${label} must be a real day, such as 2027-03-12` }));
}
