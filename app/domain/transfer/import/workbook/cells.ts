/** A workbook's numbers, dates and durations, as text that the import reads in only one way. */
import { readsEitherWay } from "../../../basics/typed-number";

/** A duration is stored as days since one of these, by the workbook's date system. */
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
const FIRST_TRUE_DATE = Date.UTC(1908, 0, 1);
/** A spreadsheet shows no more. The digits after these are the noise of binary fractions. */
const SIGNIFICANT_DIGITS = 15;

function numberText(number: number): string {
  const text = String(Number(number.toPrecision(SIGNIFICANT_DIGITS)));
  return readsEitherWay(text, "hours") ? `${text}0` : text;
}

function durationText(totalSeconds: number): string {
  if (totalSeconds < 0) return `-${durationText(-totalSeconds)}`;
  const minutesAndSeconds = new Date(totalSeconds * 1000).toISOString().slice(14, 19);
  return `${Math.floor(totalSeconds / 3600)}:${minutesAndSeconds}`;
}

function dateText(date: Date, countsFrom1904: boolean): string {
  const seconds = Math.round(date.getTime() / 1000);
  if (Number.isNaN(seconds)) return "#NUM!";
  if (date.getTime() >= FIRST_TRUE_DATE) return new Date(seconds * 1000).toISOString().slice(0, 10);
  return durationText(seconds - (countsFrom1904 ? EPOCH_1904 : EPOCH_1900) / 1000);
}

export function cellText(value: unknown, countsFrom1904: boolean): string {
  if (typeof value === "number") return numberText(value);
  if (value instanceof Date) return dateText(value, countsFrom1904);
  return String(value ?? "");
}
