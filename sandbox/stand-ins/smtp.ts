import type { AddressInfo } from "node:net";
import type { Readable } from "node:stream";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer, type SMTPServerSession } from "smtp-server";

export interface ReceivedMail extends ParsedMail {
  recipients: string[];
}

export type SmtpStage = "AUTH" | "MAIL FROM" | "RCPT TO" | "DATA";

export interface Mailbox {
  url: string;
  port: number;
  received: ReceivedMail[];
  connectionCount: number;
  /** The name with which each mail's sender greeted. */
  greetings: string[];
  signIns: { password: string; isEncrypted: boolean }[];
  /** Set a stage to a reply, such as `550 5.1.1 No such user`, to refuse every mail there. */
  refusals: Partial<Record<SmtpStage, string>>;
  /** The reply to each address that is refused by itself. */
  refusedAddresses: Record<string, string>;
  /** Refuses every message in a reply that quotes its link, as spam filters do. */
  blocksLinks: boolean;
  /** Runs when a mail has been received, before its sender is told. */
  onMail?: () => unknown;
  close(): Promise<void>;
}

export interface MailboxOptions {
  host?: string;
  /** On request or from the start, with smtp-server's own untrusted certificate. */
  tls?: "starttls" | "implicit";
}

function refusal(reply: string | undefined): Error | undefined {
  if (!reply) return undefined;
  return Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) });
}

/** A real SMTP server on loopback that keeps what it receives. */
export async function startMailbox(port = 0, options: MailboxOptions = {}): Promise<Mailbox> {
  const { host = "127.0.0.1", tls } = options;

  async function receive(stream: Readable, session: SMTPServerSession): Promise<void> {
    const mail = await simpleParser(stream);
    const reply = mailbox.blocksLinks ? `554 Blocked: ${linkIn(mail)}` : mailbox.refusals.DATA;
    if (reply) throw refusal(reply);
    const recipients = session.envelope.rcptTo.map(({ address }) => address);
    mailbox.received.push({ ...mail, recipients });
    mailbox.greetings.push(session.hostNameAppearsAs);
    await mailbox.onMail?.();
  }

  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    secure: tls === "implicit",
    disabledCommands: tls ? [] : ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onConnect(_session, done) {
      mailbox.connectionCount += 1;
      done();
    },
    onAuth({ username, password }, session, done) {
      mailbox.signIns.push({ password: String(password), isEncrypted: session.secure });
      done(refusal(mailbox.refusals.AUTH), { user: username });
    },
    onMailFrom: (_address, _session, done) => done(refusal(mailbox.refusals["MAIL FROM"])),
    onRcptTo: ({ address }, _session, done) =>
      done(refusal(mailbox.refusedAddresses[address] ?? mailbox.refusals["RCPT TO"])),
    onData: (stream, session, done) => void receive(stream, session).then(() => done(), done),
  });
  // A sender that is killed in mid-message resets its connection.
  server.on("error", () => undefined);
  await new Promise<void>((resolve) => server.listen(port, host, resolve));

  const bound = (server.server.address() as AddressInfo).port;
  const mailbox: Mailbox = {
    url: `smtp://${host}:${bound}`,
    port: bound,
    received: [],
    connectionCount: 0,
    greetings: [],
    signIns: [],
    refusals: {},
    refusedAddresses: {},
    blocksLinks: false,
    close: () => new Promise((resolve) => server.close(resolve)),
  };
  return mailbox;
}

/** The address behind a mail's button. */
export function linkIn(mail: ParsedMail): string {
  const link = mail.text?.match(/https?:\/\/\S+/g)?.at(-1);
  if (!link) throw new Error(`No link in "${mail.subject}"`);
  return link;
}
