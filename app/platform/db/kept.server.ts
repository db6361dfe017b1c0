import { isDeepStrictEqual } from "node:util";
import { afterCommit } from "./client.server";

/** A copy of stored rows in memory. Its value is replaced, never altered. */
export class Kept<Value> {
  #value: Value;
  #saveCount = 0;
  readonly #onReplace?: (value: Value) => void;

  constructor(initial: Value, onReplace?: (value: Value) => void) {
    this.#value = initial;
    this.#onReplace = onReplace;
  }

  get value(): Value {
    return this.#value;
  }

  /** Picks up what another process saved. If the read fails, the last known value holds. */
  async refresh(read: () => Promise<Value>): Promise<void> {
    const savesBefore = this.#saveCount;
    const stored = await read();
    // What this process saved during the read may be newer than what was read.
    const wasOvertaken = this.#saveCount !== savesBefore;
    if (!wasOvertaken && !isDeepStrictEqual(stored, this.#value)) this.#replace(stored);
  }

  /** Makes a write take effect when the current transaction commits. */
  replaceOnCommit(next: (known: Value) => Value): void {
    afterCommit(() => {
      this.#replace(next(this.#value));
      this.#saveCount += 1;
    });
  }

  #replace(value: Value): void {
    this.#value = value;
    this.#onReplace?.(value);
  }
}
