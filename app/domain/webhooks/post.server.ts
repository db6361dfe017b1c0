import { SECOND_MS } from "~/platform/clock";
import type { WebhookDelivery, WebhookEndpoint } from "~/platform/db/client.server";
import { PrivateAddressError, requestOutbound } from "~/platform/outbound.server";
import { bodyOf } from "./body";
import { signatureHeaders } from "./signature.server";

const TIMEOUT_MS = 15 * SECOND_MS;

export interface Failure {
  /** Names no more of the address than its host, since the rest may be a secret. */
  reason: string;
  /** The receiver wants no more. */
  isGone?: boolean;
}

function failureOfStatus(status: number): Failure | null {
  if (status >= 200 && status < 300) return null;
  const isRedirect = status >= 300 && status < 400;
  const advice = isRedirect ? " Redirects are not followed, so enter the final address." : "";
  return { reason: `It answered with status ${status}.${advice}`, isGone: status === 410 };
}

/** One attempt. Null means that it arrived. */
export async function postDelivery(
  endpoint: WebhookEndpoint,
  delivery: WebhookDelivery,
  timeoutMs = TIMEOUT_MS,
): Promise<Failure | null> {
  const body = bodyOf(delivery, endpoint.format);
  const headers = {
    "Content-Type": "application/json",
    "User-Agent": "Hourbank",
    ...signatureHeaders(endpoint, delivery.id, body),
  };
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await requestOutbound(new URL(endpoint.url), { headers, body, signal });
    // The status says all. The rest could be endless, or quote the address.
    response.destroy();
    return failureOfStatus(response.statusCode ?? 0);
  } catch (error) {
    if (error instanceof PrivateAddressError) return { reason: error.message };
    if (signal.aborted) {
      return { reason: `It did not answer within ${timeoutMs / SECOND_MS} seconds.` };
    }
    const { code = "unknown error" } = error as NodeJS.ErrnoException;
    return { reason: `It could not be reached (${code}).` };
  }
}
