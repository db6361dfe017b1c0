/** How an edit form tells the server what its fields held when it was opened. */

/** A record by the names of its form's fields, each as its field shows it. A checkbox is a boolean. */
export type SavedValues = Record<string, string | number | boolean | null>;

export const SAVED_FIELD = "_saved";

/** Begins the error of a field that two people changed. */
export const CHANGED_ELSEWHERE = "This was changed elsewhere";

/** Null for a post without the field, or with anything but an object in it. */
export function parseSaved(posted: unknown): SavedValues | null {
  try {
    const saved: unknown = JSON.parse(String(posted));
    return typeof saved === "object" && !Array.isArray(saved) ? (saved as SavedValues) : null;
  } catch {
    return null;
  }
}
