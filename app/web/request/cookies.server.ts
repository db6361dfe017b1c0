import { type Cookie, createCookie } from "@remix-run/node";
import { env } from "~/platform/env.server";
import { sessionSecret } from "~/platform/secrets.server";
import { TOAST_COOKIE } from "../shared/messages";

type CookieName = "hourbank-session" | typeof TOAST_COOKIE;

function cookie(name: CookieName): Cookie {
  const secure = env().APP_URL?.startsWith("https:") ?? false;
  return createCookie(secure ? `__Host-${name}` : name, {
    httpOnly: name !== TOAST_COOKIE,
    // Strict cookies are withheld on the way back from Stripe.
    sameSite: "lax",
    path: "/",
    secure,
    secrets: [sessionSecret()],
  });
}

/** Null unless the cookie is present and was signed by this site. */
export async function readCookie<Value>(request: Request, name: CookieName): Promise<Value | null> {
  const header = request.headers.get("Cookie");
  if (!header?.includes(name)) return null;
  return (await cookie(name).parse(header)) || null;
}

export function setCookie(name: CookieName, value: unknown, maxAge: number): Promise<string> {
  return cookie(name).serialize(value, { maxAge });
}

export function clearCookie(name: CookieName): Promise<string> {
  return setCookie(name, "", 0);
}
