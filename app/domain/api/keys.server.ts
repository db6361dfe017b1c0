import { randomBytes } from "node:crypto";
import { z } from "zod";
import { isWithinLast, MINUTE_MS, now } from "~/platform/clock";
import { type ApiKey as StoredKey, db, transact, type Tx } from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import { hashToken } from "~/platform/secrets.server";
import { reachOf, type StaffRole } from "../access/permissions";
import type { ApiKey, Principal } from "../access/principal";
import { ROLE_NAMES } from "../access/role-names";
import { authorize } from "../access/scope";
import { staffRoleField } from "../accounts/schemas";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { lineField, optional } from "../basics/fields";
import { transactOnce } from "../submissions/once.server";
import { ACTIVE_WORKERS } from "../work/rules.server";
import { workerNamed } from "./workers.server";

/** Lets the log, and scanners of source code, recognise a key. */
const PREFIX = "hbk_";

export const newKeySchema = z.object({
  name: lineField("Name", 60),
  role: staffRoleField,
  staff: optional(lineField("Member of staff", 254)),
});

interface NewKey {
  actor: Principal;
  name: string;
  role: StaffRole;
  /** The id or address of the member of staff whose time it logs. */
  staff?: string | null;
}

/** "Zapier (API key …3f9a)" */
export function keyLabel({ name, ending }: Pick<StoredKey, "name" | "ending">): string {
  return `${name} (API key …${ending})`;
}

/** Returns the key, of which only a hash is kept. */
export async function createApiKey({ actor, name, role, staff }: NewKey): Promise<string> {
  authorize(actor, "site.manage");
  if (staff && !reachOf(role, "work.log")) {
    throw new DomainError(`A ${role}'s key logs no time, so it takes no member of staff.`, {
      field: "staff",
    });
  }
  const secret = PREFIX + randomBytes(32).toString("hex");
  const keyHash = hashToken(secret);
  const storedHash = await transactOnce(actor, async (tx) => {
    const staffId = staff ? (await workerNamed(tx, staff)).id : null;
    const key = await tx.apiKey.create({
      data: { name, role, staffId, keyHash, ending: secret.slice(-4), createdAt: now() },
    });
    await recordAudit(tx, {
      actor,
      action: "api_key.created",
      summary: `Created ${keyLabel(key)} with the role ${ROLE_NAMES[role]}`,
      subjectId: key.id,
    });
    return keyHash;
  });
  if (storedHash === keyHash) return secret;
  throw new DomainError(
    "This key has already been created, and cannot be shown again. If you did not copy it, revoke it and create another.",
  );
}

/** `cause` ends the line in the audit log. */
export async function endKey(tx: Tx, actor: Principal, key: StoredKey, cause = ""): Promise<void> {
  await tx.apiKey.update({ where: { id: key.id }, data: { revokedAt: now() } });
  await recordAudit(tx, {
    actor,
    action: "api_key.revoked",
    summary: `Revoked ${keyLabel(key)}${cause}`,
    subjectId: key.id,
  });
}

/** Revoking a key again does nothing. */
export async function revokeApiKey({ actor, id }: { actor: Principal; id: string }): Promise<void> {
  authorize(actor, "site.manage");
  await transact(async (tx) => {
    const key = found(await tx.apiKey.findUnique({ where: { id } }), "key");
    if (!key.revokedAt) await endKey(tx, actor, key);
  });
}

/** At most one write a minute, and a full disk does not stop a read. */
async function noteUse({ id, lastUsedAt }: StoredKey): Promise<void> {
  if (lastUsedAt && isWithinLast(MINUTE_MS, lastUsedAt)) return;
  try {
    await db.apiKey.update({ where: { id }, data: { lastUsedAt: now() } });
  } catch (error) {
    log.warn({ err: error }, "could not note the use of an API key");
  }
}

/** As whom a key acts, or why it does not. */
export async function checkKey(secret: string): Promise<{ actor: ApiKey } | { refusal: string }> {
  const key = await db.apiKey.findUnique({ where: { keyHash: hashToken(secret) } });
  if (!key) return { refusal: "That API key is not known here." };
  if (key.revokedAt) return { refusal: "That API key has been revoked." };
  const { id, role, staffId } = key;
  if (staffId && !(await db.user.count({ where: { id: staffId, ...ACTIVE_WORKERS } }))) {
    return { refusal: "That API key is for a member of staff who can no longer log time." };
  }
  await noteUse(key);
  return {
    actor: { kind: "api-key", id, role, label: keyLabel(key), staffId: staffId ?? undefined },
  };
}
