/** What the routes under /admin/sessions share. */
import type { Toast } from "./messages";
import { withQuery } from "./urls";

export const AUTO_COMPLETED: Toast = {
  title: "Session Auto-Completed",
  description: "The allotted time ran out, and all of it was used.",
};

export const HOURS_FAILURE = { failureText: "Failed to update purchased hours" };

export const TIMER_FAILURES = {
  start: "Failed to start session",
  pause: "Failed to pause session",
  resume: "Failed to resume session",
  stop: "Failed to stop session",
};

/** The list that a form returns to, with the search, filter and page that it had. */
export function listPath(
  from: { search: string },
  tab: "sessions" | "hours",
  more: Record<string, string> = {},
): string {
  const params = new URLSearchParams(from.search);
  return withQuery("/admin/sessions", {
    tab: tab === "hours" ? tab : null,
    q: params.get("q"),
    status: params.get("status"),
    staff: params.get("staff"),
    page: params.get("page"),
    ...more,
  });
}
