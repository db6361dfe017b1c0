import { afterCommit } from "./db/client.server";

/** Receives the client whose data changed, or null for a change that only staff can see. */
type ChangeListener = (clientId: string | null) => void;

const listeners = new Set<ChangeListener>();

/** Tells open pages to reload their data, once the current transaction has committed. */
export function announceChange(clientId: string | null): void {
  afterCommit(() => {
    for (const listener of listeners) listener(clientId);
  });
}

/** Returns the function that ends the subscription. */
export function onChange(listener: ChangeListener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
