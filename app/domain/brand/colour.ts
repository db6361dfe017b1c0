/** Arithmetic on `#rrggbb` colours. Shades are made in OKLCH, where lightness moves without the hue. */

export interface Shade {
  /** From 0 to 1. */
  lightness: number;
  chroma: number;
  /** In degrees. */
  hue: number;
}

type Triple = [number, number, number];
type Matrix = [Triple, Triple, Triple];

// The matrices that define OKLab.
const RGB_TO_CONES: Matrix = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];
const CONES_TO_LAB: Matrix = [
  [0.2104542553, 0.793617785, -0.0040720468],
  [1.9779984951, -2.428592205, 0.4505937099],
  [0.0259040371, 0.7827717662, -0.808675766],
];
const LAB_TO_CONES: Matrix = [
  [1, 0.3963377774, 0.2158037573],
  [1, -0.1055613458, -0.0638541728],
  [1, -0.0894841775, -1.291485548],
];
const CONES_TO_RGB: Matrix = [
  [4.0767416621, -3.3077115913, 0.2309699292],
  [-1.2684380046, 2.6097574011, -0.3413193965],
  [-0.0041960863, -0.7034186147, 1.707614701],
];
const RADIANS = Math.PI / 180;

export const WHITE = "#ffffff";

function dot(one: Triple, other: Triple): number {
  return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}

function each([first, second, third]: Triple, change: (value: number) => number): Triple {
  return [change(first), change(second), change(third)];
}

function times([first, second, third]: Matrix, values: Triple): Triple {
  return [dot(first, values), dot(second, values), dot(third, values)];
}

function linearRgb(colour: string): Triple {
  return each([1, 3, 5], (start) => {
    const value = parseInt(colour.slice(start, start + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
}

/** From red, green and blue of 0 to 255. */
export function hexOf(channels: number[]): string {
  return `#${channels.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

/** As WCAG 2 defines it: from 1 to 21. */
export function contrast(one: string, other: string): number {
  const level = (colour: string): number => dot(linearRgb(colour), [0.2126, 0.7152, 0.0722]) + 0.05;
  return Math.max(level(one) / level(other), level(other) / level(one));
}

export function shadeOf(colour: string): Shade {
  const cones = each(times(RGB_TO_CONES, linearRgb(colour)), Math.cbrt);
  const [lightness, a, b] = times(CONES_TO_LAB, cones);
  return { lightness, chroma: Math.hypot(a, b), hue: (Math.atan2(b, a) / RADIANS + 360) % 360 };
}

/** Gives up chroma until a screen can show the shade. */
export function colourOf({ lightness, chroma, hue }: Shade): string {
  const [a, b] = [chroma * Math.cos(hue * RADIANS), chroma * Math.sin(hue * RADIANS)];
  const cones = each(times(LAB_TO_CONES, [lightness, a, b]), (root) => root ** 3);
  const rgb = times(CONES_TO_RGB, cones);
  if (chroma > 0 && rgb.some((value) => value < -0.001 || value > 1.001)) {
    return colourOf({ lightness, chroma: Math.max(chroma - 0.004, 0), hue });
  }
  const encoded = each(rgb, (value) =>
    value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055,
  );
  return hexOf(each(encoded, (value) => 255 * Math.min(Math.max(value, 0), 1)));
}

/** The colour itself if it has that contrast with every ground, or else its nearest shade that has. */
export function shiftedUntil(
  colour: string,
  direction: "lighter" | "darker",
  ratio: number,
  grounds: string[],
): string {
  const shade = shadeOf(colour);
  const step = direction === "lighter" ? 0.005 : -0.005;
  let shifted = colour;
  for (let { lightness } = shade; lightness > -0.01 && lightness < 1.01; lightness += step) {
    if (grounds.every((ground) => contrast(shifted, ground) >= ratio)) return shifted;
    shifted = colourOf({ ...shade, lightness: lightness + step });
  }
  return direction === "lighter" ? WHITE : "#000000";
}
