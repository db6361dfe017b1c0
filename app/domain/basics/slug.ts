import { foldText } from "~/platform/fold-text";

/** "Café & Menü Design" → "cafe-menu-design". Empty for a name in another script. */
export function slugOf(name: string, limit = 60): string {
  const words = name.replace(/['’]/g, "").split(/[^\p{L}\p{M}\p{N}]+/u);
  const latinParts = words.flatMap((word) => foldText(word).match(/[A-Z\d]+/g) ?? []);
  return latinParts.join("-").toLowerCase().slice(0, limit).replace(/-$/, "");
}

/** The wanted slug, or the first of `wanted-2`, `wanted-3`… that is not taken. */
export function firstFree(wanted: string, isTaken: (candidate: string) => boolean): string {
  let candidate = wanted;
  for (let number = 2; isTaken(candidate); number += 1) candidate = `${wanted}-${number}`;
  return candidate;
}
