import { HOUR_MS, SECOND_MS } from "~/platform/clock";

/** How long an outbox waits after that many tries: five seconds, doubling up to an hour. */
export function retryDelayMs(attempts: number): number {
  return Math.min(5 * SECOND_MS * 2 ** (attempts - 1), HOUR_MS);
}
