/** Who is making a change, for the ledger and the audit log. */
export interface Actor {
  id: string | null;
  label: string;
  /** Identifies the form that asked for it, so that `transactOnce` can spot a repeat. */
  submissionKey?: string;
}

export const SYSTEM: Actor = { id: null, label: "System" };
export const STRIPE: Actor = { id: null, label: "Stripe" };
export const COMMAND_LINE: Actor = { id: null, label: "Command line" };

export function actorFor(user: { id: string; email: string }): Actor {
  return { id: user.id, label: user.email };
}
