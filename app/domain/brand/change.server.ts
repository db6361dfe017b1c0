import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { transact } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import type { ImagePurpose } from "../images/image";
import { type StoredImage, storeImage } from "../images/store.server";
import { holdImages } from "../images/uses.server";
import { type BrandSettings, DEFAULT_SETTINGS } from "../settings/defaults";
import { auditSettings, readSettings, settings, storeSettings } from "../settings/store.server";
import type { Upload } from "../submissions/uploads";
import { DEFAULT_COLOURS } from "./palette";

export const BRAND_PARTS = ["colours", "logo", "icon", "share"] as const;

export type BrandPart = (typeof BRAND_PARTS)[number];

type Choices = Omit<BrandSettings, "edition">;

/** Flat, so that the audit log shows each change by name. */
function audited({ accent, dark, logo, icon, share }: Choices): object {
  return {
    accentColour: accent,
    darkColour: dark,
    logo: logo?.imageId,
    logoDescription: logo?.alt,
    nameBesideLogo: logo?.showsName,
    icon: icon?.imageId,
    shareImage: share?.imageId,
    shareImageDescription: share?.alt,
  };
}

async function changeBrand(
  actor: Principal,
  changesTo: (before: Choices) => Partial<Choices>,
): Promise<void> {
  authorize(actor, "site.manage");
  await transact(async (tx) => {
    const before = await readSettings(tx, "brand");
    const after = { ...before, ...changesTo(before) };
    if (isDeepStrictEqual(before, after)) return;

    const isDefault = isDeepStrictEqual({ ...after, edition: null }, DEFAULT_SETTINGS.brand);
    const edition = isDefault ? null : randomBytes(4).toString("hex");
    await storeSettings(tx, "brand", { ...after, edition });
    const images = [after.logo, after.icon, after.share].flatMap((image) => image?.imageId ?? []);
    await holdImages(tx, "brand", images);
    const change = { before: audited(before), after: audited(after) };
    await auditSettings(tx, { actor, section: "brand", ...change });
  });
}

async function stored(
  actor: Principal,
  purpose: ImagePurpose,
  upload: Upload | undefined,
): Promise<StoredImage | undefined> {
  return upload && storeImage(actor, { upload, purpose, field: "file" });
}

function chosen(imageId: string | undefined): string {
  if (!imageId) throw new DomainError("Choose an image file", { field: "file" });
  return imageId;
}

/** The form offers the site's name, which must follow when the site is renamed. */
function ownWords(alt: string): string | null {
  return alt === settings().site.name ? null : alt;
}

/** Null stands for the default colour. */
export function setColours(
  actor: Principal,
  { accent, dark }: Pick<Choices, "accent" | "dark">,
): Promise<void> {
  return changeBrand(actor, () => ({
    accent: accent === DEFAULT_COLOURS.accent ? null : accent,
    dark: dark === DEFAULT_COLOURS.dark ? null : dark,
  }));
}

/** Without an upload, the present logo gets the new words. */
export async function setLogo(
  actor: Principal,
  { upload, alt, showsName }: { upload?: Upload; alt: string; showsName: boolean },
): Promise<void> {
  const image = await stored(actor, "logo", upload);
  await changeBrand(actor, ({ logo }) => ({
    logo: {
      imageId: chosen(image?.id ?? logo?.imageId),
      outline: image?.colours ?? logo?.outline ?? [],
      alt: ownWords(alt),
      showsName,
    },
  }));
}

export async function setIcon(actor: Principal, upload: Upload | undefined): Promise<void> {
  const image = await stored(actor, "icon", upload);
  await changeBrand(actor, () => ({ icon: { imageId: chosen(image?.id) } }));
}

/** Without an upload, the present image gets the new words. */
export async function setShareImage(
  actor: Principal,
  { upload, alt }: { upload?: Upload; alt: string },
): Promise<void> {
  const image = await stored(actor, "share", upload);
  await changeBrand(actor, ({ share }) => ({
    share: { imageId: chosen(image?.id ?? share?.imageId), alt: ownWords(alt) },
  }));
}

export function resetBrand(actor: Principal, part: BrandPart): Promise<void> {
  return changeBrand(actor, () =>
    part === "colours" ? { accent: null, dark: null } : { [part]: null },
  );
}
