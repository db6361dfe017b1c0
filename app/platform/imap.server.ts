import type { ImapFlow, MailboxObject } from "imapflow";
import { errorMessage, withoutSecrets } from "./log.server";
import { THIS_MACHINE } from "./smtp.server";

// The library's defaults run to minutes, for which a dead server would hold up a shutdown.
const TIMEOUTS_MS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };

/** Without `imaps`, only a server on this machine gets the password unencrypted. */
async function clientFor(url: URL): Promise<ImapFlow> {
  // Loaded here, so that a site without a mailbox does not hold it in memory.
  const { ImapFlow } = await import("imapflow");
  const secure = url.protocol === "imaps:";
  const client = new ImapFlow({
    ...TIMEOUTS_MS,
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port) || (secure ? 993 : 143),
    secure,
    doSTARTTLS: secure ? undefined : !THIS_MACHINE.includes(url.hostname.toLowerCase()),
    auth: { user: decodeURIComponent(url.username), pass: decodeURIComponent(url.password) },
    disableAutoIdle: true,
    logger: false,
  });
  // The command under way fails with the same fault. Unheard, this would end the process.
  client.on("error", () => undefined);
  return client;
}

/** Opens the address's folder read-only, so that nothing there is deleted or marked as read. */
export async function withMailbox<Result>(
  url: URL,
  work: (client: ImapFlow, mailbox: MailboxObject) => Promise<Result>,
): Promise<Result> {
  const client = await clientFor(url);
  try {
    await client.connect();
    const folder = decodeURIComponent(url.pathname.slice(1)) || "INBOX";
    const result = await work(client, await client.mailboxOpen(folder, { readOnly: true }));
    await client.logout();
    return result;
  } finally {
    client.close();
  }
}

export function isRefusedSignIn(error: unknown): boolean {
  return error instanceof Error && "authenticationFailed" in error;
}

export function explainImapFailure(error: unknown): string {
  const answer = error instanceof Error && "responseText" in error ? error.responseText : null;
  const lead = isRefusedSignIn(error) ? "The server refused the sign-in: " : "";
  return withoutSecrets(lead + (answer ?? errorMessage(error))).slice(0, 300);
}
