import { EventEmitter, once } from "node:events";
import type { Send } from "./stage";
import type { Deliver, Workload } from "./workloads";

/** Runs workloads side by side. A form that a kill cuts off is sent again after the restart. */
export class Traffic {
  readonly acknowledged = new Map<Workload, string[]>();
  cutOffCount = 0;
  /** Rejects as soon as a workload fails, and resolves once all have finished. */
  readonly finished: Promise<unknown>;

  private readonly events = new EventEmitter();
  private released: Workload[] = [];
  private isFinishing = false;

  constructor(readonly workloads: Workload[]) {
    this.finished = Promise.all(workloads.map((workload) => this.repeat(workload)));
  }

  /** Lets requests under way go on, and starts no more. */
  hold(): void {
    this.released = [];
  }

  release(workloads: Workload[]): void {
    this.released = workloads;
    this.events.emit("released");
  }

  async finish(): Promise<void> {
    this.isFinishing = true;
    this.release(this.workloads);
    await this.finished;
  }

  private async repeat(workload: Workload): Promise<void> {
    const keys: string[] = [];
    this.acknowledged.set(workload, keys);
    const deliver: Deliver = (send) => this.deliver(workload, send);
    while (!this.isFinishing) keys.push(await workload.perform(deliver));
  }

  private async deliver(workload: Workload, send: Send): Promise<Response> {
    const isHeld = (): boolean => !this.released.includes(workload);
    for (;;) {
      while (isHeld()) await once(this.events, "released");
      try {
        return await send();
      } catch (error) {
        // Only a kill may cut a request off, and traffic is held before each.
        if (!isHeld()) throw error;
        this.cutOffCount += 1;
      }
    }
  }
}
