import type { AddressInfo } from "node:net";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

export interface ReceivedMail extends ParsedMail {
  recipients: string[];
}

export interface Mailbox {
  url: string;
  port: number;
  received: ReceivedMail[];
  /** Set to an SMTP code such as 451 or 550 to refuse every recipient. */
  refuseWith: number | null;
  /** Refuses every sender, or every message in a reply that quotes its link, as spam filters do. */
  refuses: "sender" | "link" | null;
  close(): Promise<void>;
}

function refusal(responseCode: number, message = "Refused"): Error {
  return Object.assign(new Error(message), { responseCode });
}

/** A real SMTP server on loopback that keeps what it receives. */
export async function startMailbox(port = 0): Promise<Mailbox> {
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onMailFrom(_address, _session, done) {
      done(mailbox.refuses === "sender" ? refusal(553) : undefined);
    },
    onRcptTo(_address, _session, done) {
      const responseCode = mailbox.refuseWith;
      done(responseCode ? refusal(responseCode) : undefined);
    },
    onData(stream, session, done) {
      const recipients = session.envelope.rcptTo.map(({ address }) => address);
      simpleParser(stream).then((mail) => {
        if (mailbox.refuses === "link") return done(refusal(554, `Blocked: ${linkIn(mail)}`));
        mailbox.received.push({ ...mail, recipients });
        done();
      }, done);
    },
  });
  // A sender that is killed in mid-message resets its connection.
  server.on("error", () => undefined);
  await new Promise<void>((resolve) => server.listen(port, "127.0.0.1", resolve));

  const bound = (server.server.address() as AddressInfo).port;
  const mailbox: Mailbox = {
    url: `smtp://127.0.0.1:${bound}`,
    port: bound,
    received: [],
    refuseWith: null,
    refuses: null,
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
