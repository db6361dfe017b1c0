import { saveReply } from "~/domain/tickets/saved-replies.server";
import { randomToken } from "~/platform/secrets.server";
import { postMail, rawMail } from "../../sandbox/samples/mail";
import type { Site } from "../../sandbox/site/site";
import { type Cast, SIGN_INS } from "./cast";
import { type Happening, workday } from "./timeline";

export const MAIL_IN_ENV = {
  INBOUND_MAIL_SECRET: randomToken(),
  SUPPORT_EMAIL: "support@example.com",
};

export function savedReplies({ admin }: Cast): Happening[] {
  const reply = {
    title: "Ask for a screenshot",
    text: "Hello {firstName},\n\nCould you send a screenshot, and the address of the page?",
  };
  return [{ at: workday(-3, 12), happen: () => saveReply(admin, reply) }];
}

/** One from a client, which opens a ticket, and one from a stranger, which is held. */
export async function postSampleMail(site: Site): Promise<void> {
  const mails = [
    {
      from: `Demo Client <${SIGN_INS.Client}>`,
      subject: "The newsletter form sends no confirmation",
      text: "Two customers have told us so this week.\n\n-- \nDemo Client\nSample Outfitters",
    },
    {
      from: "Florist Owner <florist@example.com>",
      subject: "A shop for our bouquets",
      text: "We take orders by phone today. Could you build us a small online shop?",
    },
  ];
  for (const mail of mails) await postMail(site, await rawMail(mail));
}
