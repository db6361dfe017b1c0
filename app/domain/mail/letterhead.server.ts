import type { SendMailOptions } from "nodemailer";
import { logoDescription, logoOn, palette } from "../brand/current.server";
import { PLAIN_FILES } from "../images/image";
import { readImageFile } from "../images/store.server";
import { settings } from "../settings/store.server";
import type { Letterhead } from "./render";

const LOGO_BOX = { width: 200, height: 44 };
const LOGO_ID = "logo@letterhead";

/** The logo travels in the mail, since many readers block images that must be fetched. */
export async function mailLetterhead(): Promise<{
  letterhead: Letterhead;
  attachments: NonNullable<SendMailOptions["attachments"]>;
}> {
  const { site, brand } = settings();
  const plain = { name: site.name, phone: site.phone, email: site.email, palette: palette() };
  const placed = logoOn("light", LOGO_BOX);
  const content = placed && (await readImageFile(placed.imageId, PLAIN_FILES.logo));
  if (!brand.logo || !placed || !content) return { letterhead: plain, attachments: [] };

  const words = { alt: logoDescription(), showsName: brand.logo.showsName };
  return {
    letterhead: { ...plain, logo: { ...placed, ...words, src: `cid:${LOGO_ID}` } },
    attachments: [{ filename: "logo.png", cid: LOGO_ID, content }],
  };
}
