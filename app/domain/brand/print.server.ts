/** The brand on paper. An issued document keeps the look that it was issued with. */
import type { Tx } from "~/platform/db/client.server";
import type { PdfColors } from "~/platform/pdf/pen.server";
import type { SheetLook } from "~/platform/pdf/sheet.server";
import { PLAIN_FILES } from "../images/image";
import { readImageFile } from "../images/store.server";
import { holdImageForGood } from "../images/uses.server";
import { hasOwnColours, logoOn, palette, type PlacedLogo } from "./current.server";
import { DEFAULT_PALETTE, type Palette } from "./palette";

export type PrintLook = { colors: PdfColors; logo: PlacedLogo | null };

/** In points. */
const LOGO_BOX = { width: 130, height: 40 };

function printColors({ ink, muted, brand, lime, paper, line }: Palette): PdfColors {
  return { ink, muted, brand, lime, paper, line };
}

/** Null stands for the default look. */
export function printLook(): PrintLook | null {
  const logo = logoOn("light", LOGO_BOX);
  return logo || hasOwnColours() ? { colors: printColors(palette()), logo } : null;
}

/** The look for a document that is being issued, whose logo is then never removed. */
export async function freezePrintLook(tx: Tx): Promise<PrintLook | null> {
  const look = printLook();
  if (look?.logo) await holdImageForGood(tx, "documents", look.logo.imageId);
  return look;
}

export async function sheetLook(look: PrintLook | null): Promise<SheetLook> {
  const { colors, logo } = look ?? { colors: printColors(DEFAULT_PALETTE), logo: null };
  const png = logo && (await readImageFile(logo.imageId, PLAIN_FILES.logo));
  return { colors, logo: logo && png ? { ...logo, png } : null };
}
