import { DomainError, found } from "../basics/errors";
import { can, type Permission, reachOf } from "./permissions";
import type { Person, Principal } from "./principal";

/** The conditions that confine a query. Spread into its `where`, another's record is not found. */
export interface Scope {
  clientId?: string;
  personId?: string;
}

export type ClientScope = Scope & { clientId: string };

export const NOT_ALLOWED = "Your role does not allow that.";

function refusal(): DomainError {
  return new DomainError(NOT_ALLOWED, { code: "forbidden" });
}

/** Throws unless the actor has the permission, and returns the records that it reaches. */
export function scopeOf(actor: Person, permission: Permission): ClientScope;
export function scopeOf(actor: Principal, permission: Permission): Scope;
export function scopeOf(actor: Principal, permission: Permission): Scope {
  if (!can(actor, permission)) throw refusal();
  if (actor.kind !== "person") return {};
  const { clientId, id: personId, role } = actor;
  // Prisma ignores a condition that is undefined.
  if (!clientId || !personId) throw refusal();
  return reachOf(role, permission) === "own" ? { clientId, personId } : { clientId };
}

/** `scopeOf`, narrowed to a client that the caller names. */
export function scopeWithin(
  actor: Principal,
  permission: Permission,
  clientId: string,
): ClientScope {
  const scope = scopeOf(actor, permission);
  found(clientId && (scope.clientId ?? clientId) === clientId ? clientId : null, "client");
  return { ...scope, clientId };
}

/** For an operation with no query to confine: throws unless the actor may do it for all clients. */
export function authorize(actor: Principal, permission: Permission): void {
  if (scopeOf(actor, permission).clientId) throw refusal();
}

/** Whether a record that has already been read lies within the actor's permission. */
export function reaches(
  actor: Principal,
  permission: Permission,
  record: { clientId: string; personId: string | null },
): boolean {
  if (!can(actor, permission)) return false;
  const { clientId = record.clientId, personId = record.personId } = scopeOf(actor, permission);
  return clientId === record.clientId && personId === record.personId;
}
