/** What a restored database's webhooks need, because the site went on after its backup. */
import type { Tx } from "~/platform/db/client.server";
import { readDatabaseIfAble } from "~/platform/db/files.server";
import { newestEventId } from "./queue.server";
import { turnOffWithFlag } from "./turn-off.server";

/** An endpoint as the replaced database knew it. Its `url` is null if it was off or deleted. */
type LaterEndpoint = { id: string; url: string | null; secret: string | null };

export async function dropStaleWebhooks(tx: Tx): Promise<void> {
  await tx.webhookDelivery.updateMany({
    where: { status: "queued" },
    data: { status: "dropped", lastError: "It was waiting in a backup that has been restored." },
  });
  await tx.webhookEndpoint.updateMany({ data: { lastEventId: await newestEventId(tx) } });
}

/** None if the replaced database is missing, damaged or older than webhooks. */
export function endpointsIn(file: string): LaterEndpoint[] {
  const sql = `SELECT id, iif(disabledAt IS NULL, url, NULL) AS url, secret FROM WebhookEndpoint
    UNION ALL SELECT subjectId, NULL, NULL FROM AuditEvent WHERE action = 'webhook.deleted'`;
  return (
    readDatabaseIfAble(file, (database) => database.prepare(sql).all() as LaterEndpoint[]) ?? []
  );
}

/** An address or a secret that the owner has given up must not come back to life with a backup. */
export async function turnOffChangedEndpoints(tx: Tx, later: LaterEndpoint[]): Promise<void> {
  for (const endpoint of await tx.webhookEndpoint.findMany({ where: { disabledAt: null } })) {
    const known = later.find(({ id }) => id === endpoint.id);
    if (!known || (known.url === endpoint.url && known.secret === endpoint.secret)) continue;
    const reason =
      "It was changed, turned off or deleted after the restored backup was made. Check its address and secret.";
    await turnOffWithFlag(tx, endpoint, reason);
  }
}
