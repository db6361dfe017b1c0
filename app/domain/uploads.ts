export const MAX_FILE_BYTES = 10 * 1024 * 1024;
export const MAX_FILES = 5;

/** A file from a form, already within the limits. Its name and type are the sender's word. */
export interface Upload {
  name: string;
  contentType: string;
  bytes: Buffer;
}
