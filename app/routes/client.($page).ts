import { redirect } from "@remix-run/node";
import { found } from "~/domain/basics/errors";
import { guard } from "~/web/request/gate.server";
import { withQuery } from "~/web/shared/urls";

const PORTAL_PAGES = new Map([
  ["", "/consultant"],
  ["tickets", "/consultant/support"],
  ["sessions", "/consultant/sessions"],
  ["settings", "/consultant/settings"],
]);

export const loader = guard("public", ({ user, url, param }) => {
  const page = param("page");
  const target = found(PORTAL_PAGES.get(page), "page");
  if (!user) return redirect(withQuery("/client/login", { redirectTo: page && url.pathname }));
  return redirect(user.staffRole ? "/admin" : target + url.search);
});

// With a component this is a page route, so its refusals are rendered as pages.
export default function ClientRedirect(): null {
  return null;
}
