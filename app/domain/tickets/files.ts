import { NAME_LIMIT } from "../fields";

const SIGNATURES: [type: string, start: RegExp][] = [
  ["image/png", /^\x89PNG\r\n/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s],
  ["application/pdf", /^%PDF-/],
];

/** Read from the bytes, never from the sender's word. HTML and SVG get no type that could run. */
export function safeFileType(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const known = SIGNATURES.find(([, signature]) => signature.test(start));
  return known?.[0] ?? "application/octet-stream";
}

/** Without folders, or the invisible marks that can make `gpj.exe` read as `exe.jpg`. */
export function safeFileName(name: string): string {
  const plain = name
    .replace(/^.*[/\\]/s, "")
    // Browsers send a quote in a file's name this way.
    .replaceAll("%22", '"')
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, "")
    .normalize("NFC")
    .trim();
  // The end is kept, for its extension.
  return [...plain].slice(-NAME_LIMIT).join("") || "attachment";
}

/** 1536 → "2 KB"; 2621440 → "2.5 MB" */
export function formatFileSize(bytes: number): string {
  const kilobytes = Math.ceil(bytes / 1024);
  return kilobytes < 1024 ? `${kilobytes} KB` : `${(kilobytes / 1024).toFixed(1)} MB`;
}
