import { Readable } from "node:stream";
import type { SendMailOptions } from "nodemailer";
import { UnreadableMail } from "~/domain/mail-in/mime/message";
import { readMessage } from "~/domain/mail-in/mime/read";
import type { Reader } from "~/domain/mail-in/open.server";
import { sortWaitingMail } from "~/domain/mail-in/sort.server";
import { receivePostedMail } from "~/domain/mail-in/webhook.server";
import { db, type IncomingMail } from "~/platform/db/client.server";
import { rawMail } from "../../sandbox/samples/mail";

export const MAIL_IN = {
  INBOUND_MAIL_SECRET: "a secret for the forwarder",
  SUPPORT_EMAIL: "support@example.com",
};

/** The site's reader without its process, which takes a second to start from the source. */
export const readHere: Reader = (input) =>
  readMessage(input).catch((error) => {
    if (error instanceof UnreadableMail) return null;
    throw error;
  });

/** Posts a message and has it sorted. Null if nothing of it is kept. */
export async function arrive(mail: SendMailOptions | Buffer): Promise<IncomingMail | null> {
  const raw = Buffer.isBuffer(mail) ? mail : await rawMail(mail);
  await receivePostedMail(Readable.from([raw]));
  const { id } = await db.incomingMail.findFirstOrThrow({ where: { status: "waiting" } });
  await sortWaitingMail(readHere);
  return db.incomingMail.findUnique({ where: { id } });
}
