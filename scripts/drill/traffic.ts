import { EventEmitter, once } from "node:events";
import type { Send } from "./stage";
import type { Workload } from "./workloads";

/** Runs workloads side by side. A form that a kill cuts off is sent again after the restart. */
export class Traffic {
  readonly acknowledged = new Map<Workload, string[]>();
  cutOffCount = 0;
  /** Rejects as soon as a workload fails, and resolves once all have finished. */
  readonly finished: Promise<unknown>;

  private readonly events = new EventEmitter();
  private isHeld = true;
  private isFinishing = false;

  constructor(workloads: Workload[]) {
    this.finished = Promise.all(workloads.map((workload) => this.repeat(workload)));
  }

  /** Lets requests under way go on, and starts no more. */
  hold(): void {
    this.isHeld = true;
  }

  release(): void {
    this.isHeld = false;
    this.events.emit("released");
  }

  async finish(): Promise<void> {
    this.isFinishing = true;
    this.release();
    await this.finished;
  }

  private async repeat(workload: Workload): Promise<void> {
    const keys: string[] = [];
    this.acknowledged.set(workload, keys);
    while (!this.isFinishing) keys.push(await workload.perform((send) => this.deliver(send)));
  }

  private async deliver(send: Send): Promise<Response> {
    for (;;) {
      if (this.isHeld) await once(this.events, "released");
      try {
        return await send();
      } catch (error) {
        // Only a kill may cut a request off, and traffic is held before each.
        if (!this.isHeld) throw error;
        this.cutOffCount += 1;
      }
    }
  }
}
