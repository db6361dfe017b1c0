export interface Fault {
  /** Answer with that status, never answer, or do the work and then drop the connection. */
  mode: 500 | 429 | 400 | 403 | "hang" | "lose-reply";
  /** Counts HTTP requests, the SDK's own retries included. Omitted: until cleared. */
  times?: number;
  /** Only paths with this prefix, such as `/v1/refunds`. */
  path?: string;
  /** Only requests with this method. */
  method?: "GET" | "POST";
}

export class Faults {
  #fault: Fault | null = null;
  #remaining = 0;

  set(fault: Fault | null): void {
    this.#fault = fault;
    this.#remaining = fault?.times ?? Infinity;
  }

  /** Uses up one occurrence if the fault applies to this request. */
  take(method: string | undefined, path: string): Fault["mode"] | null {
    if (!this.#fault || this.#remaining <= 0) return null;
    if (!path.startsWith(this.#fault.path ?? "")) return null;
    if (this.#fault.method && this.#fault.method !== method) return null;
    this.#remaining -= 1;
    return this.#fault.mode;
  }
}
