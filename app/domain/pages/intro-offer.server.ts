import { isMailConfigured } from "~/platform/smtp.server";
import type { Settings } from "../settings/defaults";

/** A call is confirmed by mail, so a site that sends none offers none. */
export function offersIntroCalls({ introCalls }: Settings): boolean {
  return introCalls.enabled && isMailConfigured();
}
