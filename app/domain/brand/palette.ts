/** Every colour of the site, from the two that an owner chooses. */
import { colourOf, contrast, type Shade, shadeOf, shiftedUntil, WHITE } from "./colour";

/** The tokens of `ui/theme.css` that follow the brand. */
export const DEFAULT_PALETTE = {
  paper: "#f6f5ef",
  sand: "#ebe9de",
  line: "#dbd9cc",
  edge: "#7f8a83",
  muted: "#4f5f59",
  ink: "#0c2420",
  "ink-soft": "#173832",
  mist: "#b4c7bf",
  brand: "#0d5c47",
  "brand-deep": "#0d5c47",
  "brand-soft": "#dfeee4",
  lime: "#d4f35b",
  coral: "#ff8a66",
  lilac: "#bdb3ff",
  sky: "#9bdcf0",
};

export type Palette = typeof DEFAULT_PALETTE;

export interface Colours {
  accent: string;
  dark: string;
}

export const DEFAULT_COLOURS: Colours = { accent: DEFAULT_PALETTE.lime, dark: DEFAULT_PALETTE.ink };

const TEXT = 4.5;
const CONTROL = 3;
/** The dark is also the text on every tint, so it needs far more than white text on it would. */
const INK_ON_WHITE = 12.5;
/** Darker than the grounds of notices and badges, which do not follow the brand. */
const DARKEST_NOTICE = "#e4e4e4";
/** Below this chroma a colour is a grey, and its hue means nothing. */
const GREY = 0.02;

function tint({ chroma, hue }: Shade, lightness: number, mostChroma: number): string {
  return colourOf({ lightness, chroma: Math.min(chroma, mostChroma), hue });
}

/** A yellow or a lime turns to mud when it is darkened. */
function isYellowish({ lightness, chroma, hue }: Shade): boolean {
  return lightness > 0.7 && chroma > GREY && hue > 70 && hue < 135;
}

/** Three tints that tell services apart and fill the artwork: all relatives of the two colours. */
function companions(accent: Shade, dark: Shade): Pick<Palette, "coral" | "lilac" | "sky"> {
  const turn = accent.hue > 70 && accent.hue < 200 ? -45 : 45;
  const hueGap = Math.abs(((dark.hue - accent.hue + 540) % 360) - 180);
  const isAlike = dark.chroma > GREY && accent.chroma > GREY && hueGap < 40;
  const cool = isAlike
    ? { ...accent, hue: accent.hue - turn }
    : { ...dark, chroma: dark.chroma * 2 };
  const isPale = accent.lightness > 0.85;
  return {
    coral: tint({ ...accent, hue: accent.hue + turn }, isPale ? 0.78 : 0.83, 0.12),
    lilac: tint(accent, isPale ? 0.96 : 0.91, 0.05),
    sky: tint(cool, 0.82, 0.08),
  };
}

/** Each shade is tested against all that it is shown on, so any two colours meet WCAG AA. */
export function derivePalette({ accent, dark }: Colours): Palette {
  const hasDefaultAccent = accent === DEFAULT_COLOURS.accent;
  if (hasDefaultAccent && dark === DEFAULT_COLOURS.dark) return DEFAULT_PALETTE;

  const ink = shiftedUntil(dark, "darker", INK_ON_WHITE, [WHITE]);
  const base = shadeOf(ink);
  const raised = tint(base, Math.max(base.lightness + 0.06, 0.24), base.chroma);
  const lime = shiftedUntil(accent, "lighter", TEXT, [ink, raised]);

  const richDark = { ...base, chroma: base.chroma * 2 };
  const strong = isYellowish(shadeOf(accent)) ? tint(richDark, 0.44, 0.14) : accent;
  const paper = tint(base, 0.972, 0.005);
  const sand = tint(base, 0.936, 0.011);
  const soft = tint(shadeOf(strong), 0.944, 0.025);
  const lightGrounds = [paper, sand, soft, DARKEST_NOTICE];
  const brand = shiftedUntil(strong, "darker", TEXT, lightGrounds);
  const { coral, lilac, sky } = hasDefaultAccent
    ? DEFAULT_PALETTE
    : companions(shadeOf(lime), base);

  return {
    paper,
    sand,
    line: tint(base, 0.885, 0.015),
    edge: shiftedUntil(tint(base, 0.62, 0.02), "darker", CONTROL, [paper]),
    muted: shiftedUntil(tint(base, 0.47, 0.025), "darker", TEXT, lightGrounds),
    ink,
    "ink-soft": raised,
    mist: shiftedUntil(tint(base, 0.82, 0.025), "lighter", TEXT, [raised]),
    brand,
    "brand-deep": shiftedUntil(brand, "darker", TEXT, [lime]),
    "brand-soft": soft,
    lime,
    coral,
    lilac,
    sky,
  };
}

export interface Adjustment {
  where: string;
  chosen: string;
  used: string;
}

/** Where a chosen colour could not be used as it is. The default pair needs no excuse. */
export function adjustmentsOf(colours: Colours): Adjustment[] {
  const palette = derivePalette(colours);
  if (palette === DEFAULT_PALETTE) return [];
  return [
    { where: "The dark colour", chosen: colours.dark, used: palette.ink },
    { where: "The accent on dark surfaces", chosen: colours.accent, used: palette.lime },
    { where: "The accent on light surfaces", chosen: colours.accent, used: palette.brand },
  ].filter(({ chosen, used }) => chosen !== used);
}

/** Swaps the default colours in bundled artwork for a palette's. */
export function recolour(svg: string, palette: Palette): string {
  const tokens = Object.keys(DEFAULT_PALETTE) as (keyof Palette)[];
  return svg.replace(/#[0-9a-f]{6}\b/g, (colour) => {
    const token = tokens.find((name) => DEFAULT_PALETTE[name] === colour);
    return token ? palette[token] : colour;
  });
}

/**
 * The colour of the plate that a logo needs on a surface, or null if it shows well there.
 * `outline` is what `visibleColours` found.
 */
export function plateFor(outline: string[], surface: string, plate: string): string | null {
  const lostOn = (ground: string): number =>
    outline.filter((colour) => contrast(colour, ground) < 2.2).length / outline.length;
  return lostOn(surface) > 0.1 && lostOn(plate) < lostOn(surface) ? plate : null;
}
