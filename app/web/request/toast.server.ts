import { randomUUID } from "node:crypto";
import { redirect, type TypedResponse } from "@remix-run/node";
import { type IssuedToast, type Toast, TOAST_COOKIE } from "../shared/messages";
import { clearCookie, readCookie, setCookie } from "./cookies.server";

const FLASH_SECONDS = 60;
/** Keeps the cookie under the 4 kB that browsers accept, whatever the script. */
const MAX_DESCRIPTION_LENGTH = 500;

export function issueToast(toast: Toast): IssuedToast {
  return {
    ...toast,
    description: toast.description?.slice(0, MAX_DESCRIPTION_LENGTH),
    id: randomUUID(),
  };
}

export function toastCookie(toast: Toast): Promise<string> {
  return setCookie(TOAST_COOKIE, issueToast(toast), FLASH_SECONDS);
}

/** How an action succeeds: the next page shows the toast, with or without script. */
export async function redirectWithToast(
  to: string,
  toast: Toast,
  headers = new Headers(),
): Promise<TypedResponse<never>> {
  headers.append("Set-Cookie", await toastCookie(toast));
  return redirect(to, { status: 303, headers });
}

/** The usual success: a toast titled "Success". */
export function redirectWithSuccess(
  to: string,
  description: string,
): Promise<TypedResponse<never>> {
  return redirectWithToast(to, { title: "Success", description });
}

/**
 * Reading leaves the toast in place, since data loaded for a page that then redirects is thrown
 * away. Whoever shows it clears it: the server with a document, and otherwise the browser.
 */
export function waitingToast(request: Request): Promise<IssuedToast | null> {
  return readCookie<IssuedToast>(request, TOAST_COOKIE);
}

export async function clearToast(headers: Headers): Promise<void> {
  headers.append("Set-Cookie", await clearCookie(TOAST_COOKIE));
}
