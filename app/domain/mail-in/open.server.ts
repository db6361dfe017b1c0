import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { SECOND_MS } from "~/platform/clock";
import { isDiskFault } from "~/platform/faults.server";
import { runIsolated } from "~/platform/isolation.server";
import { log } from "~/platform/log.server";
import { uploadsFolder } from "~/platform/paths.server";
import { siteUrl } from "../settings/store.server";
import { fileOf, type StoredFile, withStoredFiles } from "../tickets/attachments.server";
import type { Message } from "./mime/message";
import type { readMessage } from "./mime/read";

const LIMITS = { timeoutMs: 30 * SECOND_MS, heapMb: 128 };

/** Gives null for a message that cannot be read. */
export type Reader = (input: Parameters<typeof readMessage>[0]) => Promise<Message | null>;

export const readIsolated: Reader = async (input) => {
  try {
    const result = await runIsolated<typeof readMessage>("domain/mail-in/mime/read", input, LIMITS);
    if ("value" in result) return result.value;
    log.warn(result, "could not read an incoming mail");
  } catch (error) {
    if (isDiskFault(error)) throw error;
    log.error({ err: error }, "could not read an incoming mail");
  }
  return null;
};

/** An answer to one of the site's mails quotes its link, which may sign in or open an invoice. */
function withoutOwnLinks(text: string): string {
  const host = new URL(siteUrl()).hostname.replace(/[^\w-]/g, "\\$&");
  const link = new RegExp(`(${host}\\S{0,100}?token(?:=|%3D))[\\w.-]+`, "gi");
  return text.replace(link, "$1…");
}

/**
 * Reads a stored message, and gives `use` its attachments as files that are ready for their rows.
 * Those that get none are removed again.
 */
export async function withMessage<Result>(
  mailId: string,
  read: Reader,
  use: (message: Message | null, files: StoredFile[]) => Promise<Result>,
): Promise<Result> {
  const folder = path.join(uploadsFolder(), randomUUID());
  await fs.mkdir(folder, { recursive: true });
  try {
    const raw = await read({ file: fileOf(mailId), folder });
    const message = raw && {
      ...raw,
      text: withoutOwnLinks(raw.text),
      wholeText: withoutOwnLinks(raw.wholeText),
    };
    return await withStoredFiles(message?.files ?? [], (files) => use(message, files));
  } finally {
    await fs.rm(folder, { recursive: true, force: true });
  }
}
