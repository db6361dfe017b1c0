import { Prisma, type Retainer, type Tx } from "~/platform/db/client.server";
import type { Permission } from "../access/permissions";
import type { Principal } from "../access/principal";
import { scopeOf } from "../access/scope";
import { type AuditRecord, recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { businessDate } from "../settings/books.server";
import { stateOf } from "./standing";

/** Without those from the shop that were never paid. */
export const REAL_RETAINER = { isPending: false } as const;

export const NOT_ENDED = { ...REAL_RETAINER, endedAt: null } as const;

export interface RetainerStep {
  actor: Principal;
  retainerId: string;
}

export async function findRetainer(
  reader: Tx,
  { actor, retainerId: id }: RetainerStep,
  permission: Permission,
): Promise<Retainer> {
  const where = { id, ...REAL_RETAINER, ...scopeOf(actor, permission) };
  return found(await reader.retainer.findUnique({ where }), "retainer");
}

/** For a change, which one that has ended no longer takes. */
export async function findUnended(
  tx: Tx,
  step: RetainerStep,
  permission: Permission,
): Promise<Retainer> {
  const retainer = await findRetainer(tx, step, permission);
  if (stateOf(retainer, businessDate()) === "ended")
    throw new DomainError("This retainer has ended.");
  return retainer;
}

export function auditRetainer(
  tx: Tx,
  { id: subjectId, clientId }: Retainer,
  record: Omit<AuditRecord, "subjectId" | "clientId">,
): Promise<void> {
  return recordAudit(tx, { ...record, subjectId, clientId });
}

/** `goesOn` for a query. */
export const GOES_ON = { pausedFromOn: null, endsOn: null } as const;

/** The renewals that wait for review, for a raw query on "Order". */
export const DRAFT_RENEWAL_SQL = Prisma.sql`"status" = 'draft' AND "retainerId" IS NOT NULL`;

export interface StepAsShown extends RetainerStep {
  /** The next renewal, as the page showed it. */
  renewsOn: string;
}
