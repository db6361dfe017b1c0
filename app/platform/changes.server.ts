import { afterCommit } from "./db/client.server";

export interface Change {
  /** Whose data changed, or null for a change that only staff can see. */
  clientId: string | null;
  /** The first word of an event's type. */
  subject: string;
}

type ChangeListener = (change: Change) => void;

const listeners = new Set<ChangeListener>();

/** Tells open pages to reload their data, once the current transaction has committed. */
export function announceChange(subject: string, clientId: string | null = null): void {
  afterCommit(() => {
    for (const listener of listeners) listener({ clientId, subject });
  });
}

/** Returns the function that ends the subscription. */
export function onChange(listener: ChangeListener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
