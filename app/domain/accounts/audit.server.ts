import type { Tx } from "~/platform/db/client.server";
import { type AuditRecord, recordAudit } from "../audit/record.server";
import { clientIdOf } from "./clients.server";

export type AccountRecord = Omit<AuditRecord, "clientId" | "subjectId"> & { userId: string };

/** Records a change to a person's account, under their client. */
export async function auditAccount(tx: Tx, { userId, ...record }: AccountRecord): Promise<void> {
  await recordAudit(tx, { ...record, clientId: await clientIdOf(tx, userId), subjectId: userId });
}
