import { createHmac } from "node:crypto";
import { type ClientRequest, request as httpRequest } from "node:http";
import type { Account } from "./account";
import type { StandInEvent } from "./objects";

const RETRY_DELAYS_MS = [1_000, 3_000, 9_000, 27_000];
const REPLY_TIMEOUT_MS = 20_000;

export interface SignedEvent {
  body: string;
  /** The value of the Stripe-Signature header. */
  signature: string;
}

export class Webhooks {
  readonly #account: Account;
  readonly #retries = new Set<NodeJS.Timeout>();
  readonly #inFlight = new Set<ClientRequest>();
  #closed = false;

  constructor(account: Account) {
    this.#account = account;
  }

  sign(event: object): SignedEvent {
    // Indented like Stripe's, so a receiver that verifies re-serialised JSON fails here too.
    const body = JSON.stringify(event, null, 2);
    const timestamp = Math.floor(Date.now() / 1000);
    const digest = createHmac("sha256", this.#account.webhookSecret)
      .update(`${timestamp}.${body}`)
      .digest("hex");
    return { body, signature: `t=${timestamp},v1=${digest}` };
  }

  /** One attempt. Resolves to the HTTP status, or 0 if there was no answer. */
  async deliver(event: object): Promise<number> {
    const url = this.#account.webhookUrl;
    if (url === null || this.#closed) return 0;
    return this.#post(url, this.sign(event)).catch(() => 0);
  }

  /** Resolves after the first attempt at each event. Retries go on in the background. */
  async publish(events: StandInEvent[]): Promise<void> {
    for (const event of events) await this.#attempt(event, RETRY_DELAYS_MS);
  }

  close(): void {
    this.#closed = true;
    for (const timer of this.#retries) clearTimeout(timer);
    for (const request of this.#inFlight) request.destroy();
  }

  async #attempt(event: StandInEvent, [delay, ...laterDelays]: number[]): Promise<void> {
    if (this.#account.webhookUrl === null) return;
    const status = await this.deliver(event);
    const accepted = status >= 200 && status < 300;
    if (accepted || delay === undefined || this.#closed) return;

    const timer = setTimeout(() => {
      this.#retries.delete(timer);
      void this.#attempt(event, laterDelays);
    }, delay);
    this.#retries.add(timer.unref());
  }

  #post(url: string, { body, signature }: SignedEvent): Promise<number> {
    return new Promise((resolve, reject) => {
      const request = httpRequest(url, {
        method: "POST",
        headers: { "Content-Type": "application/json", "Stripe-Signature": signature },
        // A pooled connection would be dead after the receiver restarts.
        agent: false,
        timeout: REPLY_TIMEOUT_MS,
      });
      this.#inFlight.add(request);
      request.on("response", (response) => resolve(response.resume().statusCode ?? 0));
      request.on("timeout", () => request.destroy());
      request.on("error", reject);
      request.on("close", () => this.#inFlight.delete(request));
      request.end(body);
    });
  }
}
