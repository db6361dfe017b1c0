/** The shapes in which the server tells a page about toasts, failed forms and refusals. */
import type { PageBrand } from "./brand";

export const TOAST_COOKIE = "hourbank-toast";

/** How often `/live` shows that it is still there. Proxies drop a connection after a silent minute. */
export const LIVE_HEARTBEAT_MS = 25_000;

/** The fields that are never sent back to a page, or kept in a draft. */
export const SECRET_FIELD = /password(?!Length)|^code$/i;

export interface Toast {
  title: string;
  description?: string;
  tone?: "success" | "error";
}

/** A toast on its way to a page. The id tells a repeat of the same words from a reload. */
export type IssuedToast = Toast & { id: string };

export type FormValues = Record<string, string | string[]>;

export interface FormFailure {
  /** Which of the page's forms failed. */
  formId: string;
  fieldErrors: Record<string, string>;
  /** What was typed, without passwords. */
  repopulateFields?: FormValues;
  /** A problem with the form as a whole. */
  message?: string;
  toast?: IssuedToast;
  /** Set by the browser, for a form that no action answered. */
  isUnanswered?: true;
}

export function isFormFailure(data: unknown): data is FormFailure {
  return typeof data === "object" && data !== null && "fieldErrors" in data;
}

/** A post that the gate refused, handed back so that it can be sent again. */
export interface UnsentForm {
  fields: [name: string, value: string][];
  /** What was typed, to read or copy. */
  text: string;
  hadFiles: boolean;
}

/** The body of every response that the gate throws. */
export interface Refusal {
  reason: "maintenance" | "sign-in" | "not-admin" | "problem";
  message?: string;
  unsent?: UnsentForm;
  site: { name: string; phone: string; email: string };
  brand?: PageBrand;
}

export function isRefusal(data: unknown): data is Refusal {
  return typeof data === "object" && data !== null && "reason" in data && "site" in data;
}
