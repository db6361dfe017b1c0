/** Who is asking. Every operation takes one, and the ledger and the audit log record it. */
import type { ClientRole, StaffRole, User } from "~/platform/db/client.server";

interface Identity {
  id: string | null;
  label: string;
  /** Identifies the form that asked, so that `transactOnce` can spot a repeat. */
  submissionKey?: string;
}

/** Somebody acting for their client, as staff do too when they use the portal. */
export interface Person extends Identity {
  kind: "person";
  id: string;
  clientId: string;
  role: ClientRole;
}

export interface Staff extends Identity {
  kind: "staff";
  id: string;
  role: StaffRole;
}

export interface ApiKey extends Identity {
  kind: "api-key";
  role: StaffRole;
  /** The member of staff whose time counts as its own. */
  staffId?: string;
}

/** A job, a command, or a service whose signature has been checked. */
export interface System extends Identity {
  kind: "system";
}

export interface Visitor extends Identity {
  kind: "visitor";
}

export type Principal = Person | Staff | ApiKey | System | Visitor;

export const SYSTEM: System = { kind: "system", id: null, label: "System" };
export const STRIPE: System = { ...SYSTEM, label: "Stripe" };
export const CALENDLY: System = { ...SYSTEM, label: "Calendly" };
export const COMMAND_LINE: System = { ...SYSTEM, label: "Command line" };
export const VISITOR: Visitor = { kind: "visitor", id: null, label: "Visitor" };

type Account = Pick<User, "id" | "email" | "clientId" | "clientRole" | "staffRole">;

export function asPerson({ id, email, clientId, clientRole }: Account): Person {
  return { kind: "person", id, label: email, clientId, role: clientRole };
}

/** Throws for a user who is not staff. */
export function asStaff({ id, email, staffRole }: Account): Staff {
  if (!staffRole) throw new Error(`User ${id} is not staff.`);
  return { kind: "staff", id, label: email, role: staffRole };
}

/** The agency's side is not held to the rules that it sets for clients, such as notice. */
export function isAgency({ kind }: Principal): boolean {
  return kind === "staff" || kind === "api-key" || kind === "system";
}
