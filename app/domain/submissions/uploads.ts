export const MAX_FILE_BYTES = 10 * 1024 * 1024;
export const MAX_FILES = 5;
const MAX_NAME_LENGTH = 200;

/** A file from a form, already within the limits. Its name and type are the sender's word. */
export interface Upload {
  name: string;
  contentType: string;
  /** The form field that it came in. */
  field?: string;
  sizeBytes: number;
  /** A temporary file, which is removed when the form's handler returns. */
  path: string;
  /** SHA-256 of the content. */
  digest: string;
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
  return [...plain].slice(-MAX_NAME_LENGTH).join("") || "file";
}
