/** The brand as it is now. It is a section of the settings, so it is read from memory. */
import { imageSize, type ImageSize } from "../images/image";
import { type BrandSettings, DEFAULT_SETTINGS } from "../settings/defaults";
import { settings } from "../settings/store.server";
import { WHITE } from "./colour";
import { type Colours, DEFAULT_COLOURS, derivePalette, type Palette, plateFor } from "./palette";

export type PlacedLogo = {
  imageId: string;
  width: number;
  height: number;
  /** The colour to put behind it, if it would be lost on the surface. */
  plate: string | null;
};

const palettes = new WeakMap<BrandSettings, Palette>();

export function coloursOf({ accent, dark }: Pick<BrandSettings, "accent" | "dark">): Colours {
  return { accent: accent ?? DEFAULT_COLOURS.accent, dark: dark ?? DEFAULT_COLOURS.dark };
}

export function palette(): Palette {
  const { brand } = settings();
  const derived = palettes.get(brand) ?? derivePalette(coloursOf(brand));
  palettes.set(brand, derived);
  return derived;
}

export function hasOwnColours(): boolean {
  const { accent, dark } = settings().brand;
  return accent !== null || dark !== null;
}

/** False once the site is another agency's, about which the default share image would lie. */
export function isDefaultAgency(): boolean {
  const { site, brand } = settings();
  return site.name === DEFAULT_SETTINGS.site.name && brand.edition === null;
}

/** Empty where the name is written beside the logo, since a screen reader would say it twice. */
export function logoDescription(): string {
  const { site, brand } = settings();
  return brand.logo?.alt ?? (brand.logo?.showsName ? "" : site.name);
}

/** The logo at the largest size that fits a box. The box includes no plate. */
export function logoOn(surface: "dark" | "light", box: ImageSize): PlacedLogo | null {
  const { logo } = settings().brand;
  if (!logo) return null;
  const { ink, paper } = palette();
  const { width, height } = imageSize(logo.imageId);
  const scale = Math.min(box.width / width, box.height / height);
  return {
    imageId: logo.imageId,
    width: Math.max(Math.round(width * scale), 1),
    height: Math.max(Math.round(height * scale), 1),
    plate:
      surface === "dark" ? plateFor(logo.outline, ink, WHITE) : plateFor(logo.outline, paper, ink),
  };
}
