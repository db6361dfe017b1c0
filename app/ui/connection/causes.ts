import { isUnanswered } from "~/internals/remix/unanswered";
import { isRefusal } from "~/web/shared/messages";
import { isAdminPath } from "~/web/shared/sign-in-path";
import type { Interruption } from "./interruption";

/** Reads what a loader or action threw. Null for an answer that the page should act on. */
export async function interruptionIn(thrown: unknown): Promise<Interruption | null> {
  if (thrown instanceof Error) return isUnanswered(thrown) ? "unreachable" : null;
  if (!(thrown instanceof Response)) return null;
  if (thrown.headers.get("Location")?.startsWith("/admin/login")) return "sign-in";

  const body: unknown = await thrown
    .clone()
    .json()
    .catch(() => null);
  const reason = isRefusal(body) && body.reason;
  // Maintenance closes the admin panel only to an admin who is no longer signed in.
  if (reason === "maintenance") return isAdminPath(location.pathname) ? "sign-in" : reason;
  return reason === "sign-in" ? reason : null;
}

/** Only a browser that was offline from the start knows that nothing reached the server. */
export function whyNotSent(interruption: Interruption, wasOnline: boolean): string {
  if (interruption === "maintenance") return "We could not send this during maintenance.";
  if (interruption === "sign-in") return "We could not send this, as your sign-in had ended.";
  return wasOnline
    ? "We could not send this, or it arrived and the answer was lost. Unless the page shows that it arrived, send it again."
    : "We could not send this, as you are offline. Send it again once you are connected.";
}
