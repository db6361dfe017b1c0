import { hasOwnColours, logoDescription, logoOn, palette } from "~/domain/brand/current.server";
import { brandQuery } from "~/domain/brand/files.server";
import { imageSources } from "~/domain/images/image";
import { settings } from "~/domain/settings/store.server";
import type { LogoImage, PageBrand } from "../shared/brand";

const LOGO_BOX = { width: 168, height: 36 };

export function logoImage(surface: "dark" | "light"): LogoImage | undefined {
  const placed = logoOn(surface, LOGO_BOX);
  if (!placed) return undefined;
  const { imageId, width, height, plate } = placed;
  const { src, srcSet } = imageSources(imageId);
  return {
    src,
    srcSet,
    sizes: `${width}px`,
    alt: logoDescription(),
    width,
    height,
    style: plate ? { background: plate, padding: "5px 8px", borderRadius: 10 } : undefined,
  };
}

/** Undefined for a site with the default brand, whose pages then carry nothing more. */
export function pageBrand(): PageBrand | undefined {
  const { edition, logo } = settings().brand;
  if (!edition) return undefined;
  const variables = Object.entries(palette()).map(([token, value]) => [`--color-${token}`, value]);
  return {
    style: hasOwnColours() ? Object.fromEntries(variables) : undefined,
    themeColor: palette().ink,
    query: brandQuery(),
    logo: logoImage("dark"),
    hidesName: logo ? !logo.showsName : undefined,
  };
}
