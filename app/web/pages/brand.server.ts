import type { TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { checkboxField, choiceField, lineField } from "~/domain/basics/fields";
import {
  BRAND_PARTS,
  type BrandPart,
  resetBrand,
  setColours,
  setIcon,
  setLogo,
  setShareImage,
} from "~/domain/brand/change.server";
import { coloursOf, hasOwnColours } from "~/domain/brand/current.server";
import { brandQuery, sharePath } from "~/domain/brand/files.server";
import { type Adjustment, adjustmentsOf } from "~/domain/brand/palette";
import { colourField } from "~/domain/brand/typed-colour.server";
import { settings } from "~/domain/settings/store.server";
import { onlyEdits } from "../request/edits.server";
import { form, handleForms } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { logoImage } from "../request/page-brand.server";
import { redirectWithSuccess } from "../request/toast.server";
import type { LogoImage } from "../shared/brand";
import type { FormFailure } from "../shared/messages";

export interface BrandPage {
  isSet: Record<BrandPart, boolean>;
  colours: Record<"accent" | "dark" | "accentPicked" | "darkPicked", string>;
  adjustments: Adjustment[];
  logo: { alt: string; showsName: boolean };
  logoOnDark?: LogoImage;
  logoOnLight?: LogoImage;
  share: { alt: string };
  /** Today's icon and share image, whether uploaded or not. */
  iconPath: string;
  sharePath: string;
}

const WITH_FILE = { acceptsFiles: true };
const RESET: Record<BrandPart, string> = {
  colours: "The colours have been reset.",
  logo: "The logo has been reset. Issued documents keep theirs.",
  icon: "The icon has been reset.",
  share: "The share image has been reset.",
};

export function brandPage(): BrandPage {
  const { site, brand } = settings();
  const { logo, icon, share } = brand;
  const { accent, dark } = coloursOf(brand);
  return {
    isSet: { colours: hasOwnColours(), logo: !!logo, icon: !!icon, share: !!share },
    colours: { accent, dark, accentPicked: accent, darkPicked: dark },
    adjustments: adjustmentsOf({ accent, dark }),
    logo: { alt: logo?.alt ?? site.name, showsName: logo?.showsName ?? false },
    logoOnDark: logoImage("dark"),
    logoOnLight: logoImage("light"),
    share: { alt: share?.alt ?? site.name },
    iconPath: `/apple-touch-icon.png${brandQuery()}`,
    sharePath: sharePath(),
  };
}

/** Without script a picker cannot fill its text field, so it counts where the text was left alone. */
const coloursSchema = z
  .object({
    accent: colourField("Accent colour"),
    accentPicked: colourField("Accent colour"),
    dark: colourField("Dark colour"),
    darkPicked: colourField("Dark colour"),
  })
  .transform(({ accent, accentPicked, dark, darkPicked }) => {
    const saved = coloursOf(settings().brand);
    return {
      accent: accent === saved.accent ? (accentPicked ?? accent) : accent,
      dark: dark === saved.dark ? (darkPicked ?? dark) : dark,
    };
  });
const logoSchema = z.object({ alt: lineField("Logo description"), showsName: checkboxField });
const shareSchema = z.object({ alt: lineField("Share image description") });
const resetSchema = z.object({ part: choiceField(BRAND_PARTS, "Choose what to reset") });

function done(message: string): Promise<TypedResponse<never>> {
  return redirectWithSuccess("/admin/brand", message);
}

export function changeBrandPage(visit: Visit): Promise<TypedResponse<FormFailure>> {
  return handleForms(visit, {
    colours: form(
      onlyEdits(coloursSchema, () => brandPage().colours),
      async (colours, { actor }) => {
        await setColours(actor, colours);
        const isAdjusted = adjustmentsOf(coloursOf(colours)).length > 0;
        return done(
          isAdjusted ? "Colours saved, and adjusted where text needs it." : "Colours saved.",
        );
      },
    ),
    logo: form(
      onlyEdits(logoSchema, () => brandPage().logo),
      async (values, { actor, files: [upload] }) => {
        await setLogo(actor, { ...values, upload });
        return done(upload ? "Logo saved." : "Saved. No file was chosen, so the logo is the same.");
      },
      WITH_FILE,
    ),
    icon: form(
      z.object({}),
      async (_values, { actor, files: [upload] }) => {
        await setIcon(actor, upload);
        return done("Icon saved.");
      },
      WITH_FILE,
    ),
    share: form(
      onlyEdits(shareSchema, () => brandPage().share),
      async ({ alt }, { actor, files: [upload] }) => {
        await setShareImage(actor, { alt, upload });
        return done(
          upload ? "Share image saved." : "Saved. No file was chosen, so the image is the same.",
        );
      },
      WITH_FILE,
    ),
    reset: form(resetSchema, async ({ part }, { actor }) => {
      await resetBrand(actor, part);
      return done(RESET[part]);
    }),
  });
}
