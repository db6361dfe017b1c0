import { TOTP } from "otpauth";
import { HttpClient } from "../../../sandbox/site/http";
import type { Installation } from "./installation";

export type Visitors = Record<"visitor" | "client" | "admin", HttpClient>;

export function codeFor(secret: string, site: Installation): string {
  return new TOTP({ secret }).generate({ timestamp: Date.parse(site.instant) });
}

/** Signs the people of a release fixture in as they would themselves. */
export async function signIn(site: Installation, adminSecret: string): Promise<Visitors> {
  const client = await HttpClient.signedIn(site, { email: "client@example.com" });
  const admin = await HttpClient.signedIn(site, { email: "admin@example.com" });
  const { status } = await admin.post("/login/two-factor", { code: codeFor(adminSecret, site) });
  if (status !== 303) throw new Error(`The admin's code was answered with ${status}.`);
  return { visitor: new HttpClient(site), client, admin };
}
