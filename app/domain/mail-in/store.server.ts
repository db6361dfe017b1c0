import { now } from "~/platform/clock";
import { db, type HoldReason, type Tx } from "~/platform/db/client.server";
import type { Upload } from "../submissions/uploads";
import { discardUploads, receiveUpload } from "../submissions/uploads.server";
import { withStoredFiles } from "../tickets/attachments.server";

interface Arrival {
  content: AsyncIterable<Buffer>;
  /** Why it must wait for staff, whatever it says. */
  holdReason?: HoldReason;
  /** Throws for what must not be stored. */
  inspect?: (upload: Upload) => void | Promise<void>;
}

/** Once this returns, the message outlasts a power cut. A job reads it. */
export async function storeMail({ content, holdReason, inspect }: Arrival): Promise<void> {
  const file = { name: "The message", contentType: "message/rfc822", field: "message" };
  const upload = await receiveUpload({ ...file, content });
  try {
    await inspect?.(upload);
    await withStoredFiles([upload], (stored) =>
      db.incomingMail.createMany({
        data: stored.map(({ id, sizeBytes: originalBytes }) => ({
          id,
          originalBytes,
          holdReason,
          createdAt: now(),
          sortedAt: now(),
        })),
      }),
    );
  } finally {
    await discardUploads([upload]);
  }
}

/** The site went on to file these after the backup, and its answers must not go out twice. */
export async function holdWaitingMail(tx: Tx): Promise<void> {
  await tx.incomingMail.updateMany({
    where: { status: "waiting", holdReason: null },
    data: { holdReason: "restored" },
  });
}
