import fs from "node:fs";
import { fromNow, MINUTE_MS, now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { asStaff, type Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { confirmPassword } from "../accounts/passwords.server";
import type { Viewer } from "../accounts/sign-ins.server";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { readFact } from "../settings/facts.server";
import { storeBackup } from "./create.server";
import { backupPath, type StoredBackup, storedBackups } from "./stored.server";

/** By sign-in: the backup that it has just given its password for. */
const permits = new Map<string, { name: string; expiresAt: Date }>();

export interface RestoreSummary {
  restoredAt: string;
  backedUpAt: string;
  awaitsStripe: boolean;
}

export async function restoreSummary(actor: Principal): Promise<RestoreSummary | null> {
  authorize(actor, "site.manage");
  const restore = await readFact(db, "lastRestore");
  if (!restore) return null;
  const { stripeUncheckedSince, ...times } = restore;
  return { ...times, awaitsStripe: isStripeConfigured() && stripeUncheckedSince !== null };
}

export function listBackups(actor: Principal): StoredBackup[] {
  authorize(actor, "site.manage");
  return storedBackups();
}

/** Looked up in the folder's listing, so that a name can never be a path. */
export function findBackup(actor: Principal, name: string): StoredBackup {
  const backup = listBackups(actor).find((stored) => stored.name === name);
  return found(backup, "backup");
}

export async function backUpNow(actor: Principal): Promise<void> {
  authorize(actor, "site.manage");
  const name = await storeBackup("manual");
  await transact((tx) =>
    recordAudit(tx, { actor, action: "backup.created", summary: `Made the backup ${name}` }),
  );
}

/** A backup holds every client's data and password hash, so a sign-in alone is not enough. */
export async function permitDownload(request: {
  actor: Principal;
  admin: Viewer;
  name: string;
  password: string;
}): Promise<void> {
  const { actor, admin, password } = request;
  const { name } = findBackup(actor, request.name);
  await confirmPassword(admin.id, password);
  await transact((tx) =>
    recordAudit(tx, { actor, action: "backup.downloaded", summary: `Downloaded ${name}` }),
  );
  permits.set(admin.signInId, { name, expiresAt: fromNow(MINUTE_MS) });
}

export function openBackup(
  admin: Viewer,
  name: string,
): StoredBackup & { content: AsyncIterable<Buffer> } {
  const backup = findBackup(asStaff(admin), name);
  const permit = permits.get(admin.signInId);
  if (permit?.name !== name || permit.expiresAt <= now()) {
    throw new DomainError("Enter your password to download this backup.", { code: "forbidden" });
  }
  return { ...backup, content: fs.createReadStream(backupPath(name)) };
}
