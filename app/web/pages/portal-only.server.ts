import { redirect } from "@remix-run/node";
import type { Site } from "~/domain/pages/site.server";
import { settings } from "~/domain/settings/store.server";
import type { Visit } from "../request/gate.server";

/** With one of these, `/` was asked to show something that the shop can show too. */
const FOR_THE_SHOP = ["payment", "session_id", "preview"];

function entrance({ user, url }: Visit): string {
  const isForShop = FOR_THE_SHOP.some((name) => url.searchParams.has(name));
  if (settings().website.mode === "shop" || isForShop) return `/consult${url.search}`;
  if (!user) return "/login";
  return user.staffRole ? "/admin" : "/consultant";
}

/** Leads on from `/` in portal-only mode. No browser may remember it, since the mode can end. */
export function skipHomeIfOff(visit: Visit, site: Site): void {
  if (!site.hiddenPaths.includes("/")) return;
  throw redirect(entrance(visit), { status: 302, headers: { "Cache-Control": "no-store" } });
}
