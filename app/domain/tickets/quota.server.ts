import type { Tx } from "~/platform/db/client.server";
import { DomainError } from "../basics/errors";
import { formatBytes } from "../basics/format";
import { sum } from "../basics/numbers";
import { settings } from "../settings/store.server";
import type { StoredFile } from "./attachments.server";

const MEGABYTE = 1024 * 1024;

/** Only what the client sent counts, so staff can neither fill the quota nor be stopped by it. */
export async function quotaLeftBytes(tx: Tx, clientId: string): Promise<number> {
  const { _sum: held } = await tx.attachment.aggregate({
    where: {
      ticket: { clientId },
      OR: [{ messageId: null, ticket: { openedById: null } }, { message: { isStaffReply: false } }],
    },
    _sum: { sizeBytes: true },
  });
  const megabytes = settings().tickets.attachmentQuotaMegabytes;
  return Math.max(0, megabytes * MEGABYTE - (held.sizeBytes ?? 0));
}

export async function requireQuota(tx: Tx, clientId: string, files: StoredFile[]): Promise<void> {
  if (files.length === 0) return;
  const leftBytes = await quotaLeftBytes(tx, clientId);
  if (sum(files.map(({ sizeBytes }) => sizeBytes)) <= leftBytes) return;

  const limit = `${settings().tickets.attachmentQuotaMegabytes.toLocaleString("en-US")} MB`;
  throw new DomainError(
    `Your tickets can hold ${limit} of attachments, and ${formatBytes(leftBytes)} is left. Send this with smaller files or none, or ask us to make room.`,
    { code: "too_large", field: "files" },
  );
}
