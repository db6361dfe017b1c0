import { type LoaderFunctionArgs, redirect } from "@remix-run/node";
import type { Refusal } from "../shared/messages";
import { guard, type Guarded, type SignedInAccess } from "./gate.server";
import { toastCookie } from "./toast.server";

/** Images, script and programs ask for other types, and keep the refusal as JSON. */
function wantsPage({ headers }: Request): boolean {
  return headers.get("Accept")?.includes("text/html") ?? false;
}

/** Keeps the refusal's status, and moves the browser on to a page that can explain it. */
async function leadTo(page: string, refused: Response): Promise<Response> {
  // The page asks for the sign-in itself, since a sign-in cannot return to a file.
  if (refused.headers.has("Location")) return redirect(page, 303);

  const { message }: Refusal = await refused.json();
  const headers = new Headers(refused.headers);
  headers.set("Content-Type", "text/plain; charset=utf-8");
  headers.set("Refresh", `0; url=${page}`);
  if (message) {
    const toast = { title: "Error", description: message, tone: "error" } as const;
    headers.append("Set-Cookie", await toastCookie(toast));
  }
  return new Response(message ?? "Redirecting...", { status: refused.status, headers });
}

/**
 * `guard` for a route with no page of its own, such as a download, where no error boundary shows
 * a refusal. `page` is the one that links to it.
 */
export function guardResource<Level extends SignedInAccess | "public">(
  access: Level,
  page: string | ((url: URL) => string),
  handle: Parameters<typeof guard<Level, Response>>[1],
): Guarded<Response> {
  const guarded = guard(access, handle);

  async function explained(args: LoaderFunctionArgs): Promise<Response> {
    try {
      return await guarded(args);
    } catch (thrown) {
      throw thrown instanceof Response && wantsPage(args.request)
        ? await leadTo(typeof page === "string" ? page : page(new URL(args.request.url)), thrown)
        : thrown;
    }
  }
  return Object.assign(explained, { access });
}
