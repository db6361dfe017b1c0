import NAMES from "color-name";
import { z } from "zod";
import { lineField, optional } from "../basics/fields";
import { hexOf } from "./colour";

const HEX = /^(?:#|0x)? ?([0-9a-f]{3}|[0-9a-f]{6})$/;
const RGB = /^(?:rgb ?)?\(? ?(\d{1,3})[ ,]+(\d{1,3})[ ,]+(\d{1,3}) ?\)?$/;
const HSL = /^hsl ?\( ?(\d+(?:\.\d+)?)(?:deg|°)?[ ,]+(\d+(?:\.\d+)?)%?[ ,]+(\d+(?:\.\d+)?)%? ?\)$/;

function numbersIn(text: string, pattern: RegExp): number[] | undefined {
  return pattern.exec(text)?.slice(1).map(Number);
}

function fromHsl([hue = 0, saturation = 0, lightness = 0]: number[]): string | null {
  if (hue > 360 || saturation > 100 || lightness > 100) return null;
  const reach = (saturation / 100) * Math.min(lightness, 100 - lightness);
  const channel = (offset: number): number => {
    const sector = (offset + hue / 30) % 12;
    return ((lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1))) * 255) / 100;
  };
  return hexOf([0, 8, 4].map(channel));
}

/** "#1A73E8", "1a73e8", "#fc0", "rgb(26, 115, 232)", "26 115 232", "hsl(214 82% 51%)" or "Royal Blue". */
export function readColour(typed: string): string | null {
  const text = typed.toLowerCase().replace(/;$/, "");
  const digits = HEX.exec(text)?.[1];
  if (digits) return `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
  const rgb = numbersIn(text, RGB);
  if (rgb) return rgb.every((value) => value <= 255) ? hexOf(rgb) : null;
  const hsl = numbersIn(text, HSL);
  if (hsl) return fromHsl(hsl);
  const named = Object.entries(NAMES).find(([name]) => name === text.replace(/[ -]/g, ""));
  return named ? hexOf(named[1]) : null;
}

/** Gives `#rrggbb`, or null when left blank. */
export function colourField(label: string): z.ZodType<string | null, z.ZodTypeDef, unknown> {
  const message = `${label} must be a colour such as #1a73e8, rgb(26, 115, 232) or navy`;
  return optional(lineField(label).transform(readColour).pipe(z.string({ message })));
}
