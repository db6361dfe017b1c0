import { randomUUID } from "node:crypto";
import { redirect, type TypedResponse } from "@remix-run/node";
import { clearCookie, readCookie, setCookie } from "./cookies.server";
import type { IssuedToast, Toast } from "./messages";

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

/** How an action succeeds: the next page shows the toast, with or without script. */
export async function redirectWithToast(
  to: string,
  toast: Toast,
  headers = new Headers(),
): Promise<TypedResponse<never>> {
  headers.append("Set-Cookie", await setCookie("hourbank-toast", issueToast(toast), FLASH_SECONDS));
  return redirect(to, { status: 303, headers });
}

/** The usual success: a toast titled "Success". */
export function redirectWithSuccess(
  to: string,
  description: string,
): Promise<TypedResponse<never>> {
  return redirectWithToast(to, { title: "Success", description });
}

/** The waiting toast, and the headers that keep it from showing twice. */
export async function takeToast(
  request: Request,
): Promise<{ toast: IssuedToast | null; headers: Headers }> {
  const toast = await readCookie<IssuedToast>(request, "hourbank-toast");
  const headers = new Headers();
  if (toast) headers.append("Set-Cookie", await clearCookie("hourbank-toast"));
  return { toast, headers };
}
