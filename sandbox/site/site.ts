import { type Mailbox, type ReceivedMail, startMailbox } from "../stand-ins/smtp";
import { startStripeStandIn, type StripeStandIn } from "../stand-ins/stripe/stand-in";
import { openDataFolder } from "./data-folder";
import { freePort, type RunningServer, startServer } from "./server";
import { waitFor } from "./wait";

export interface SiteOptions {
  /** Overrides. An empty value unsets, as in `{ STRIPE_SECRET_KEY: "" }` for a site that invoices. */
  env?: Record<string, string>;
  /** Fills the database before the server starts. */
  prepare?: (stripe: StripeStandIn) => Promise<unknown>;
  /** Any free one by default. */
  port?: number;
}

export interface Site {
  url: string;
  env: Record<string, string>;
  server: RunningServer;
  stripe: StripeStandIn;
  mailbox: Mailbox;
  /** Waits for a mail and returns the newest that matches. */
  mailTo(address: string, subject: string | RegExp): Promise<ReceivedMail>;
  restart(signal?: NodeJS.Signals): Promise<void>;
  close(): Promise<void>;
}

/**
 * The production build with a new database, the Stripe stand-in and an SMTP server, all on
 * loopback. This process opens the same database, so tests can call the domain to set things up.
 */
export async function startSite(options: SiteOptions = {}): Promise<Site> {
  const stripe = await startStripeStandIn();
  const mailbox = await startMailbox();
  const port = options.port ?? (await freePort());
  const url = `http://127.0.0.1:${port}`;

  const settings = {
    HOST: "127.0.0.1",
    PORT: String(port),
    APP_URL: url,
    SMTP_URL: mailbox.url,
    ...stripe.env,
    ...options.env,
  };
  const folder = await openDataFolder(settings);
  await options.prepare?.(stripe);
  stripe.webhookUrl = `${url}/webhooks/stripe`;
  const env = { ...settings, DATA_DIR: folder.path };

  const site: Site = {
    url,
    env,
    stripe,
    mailbox,
    server: await startServer(env),
    mailTo: (address, subject) =>
      waitFor(`mail to ${address} about ${subject}`, () =>
        site.mailbox.received.findLast(
          (mail) => mail.recipients.includes(address) && mail.subject?.match(subject),
        ),
      ),
    async restart(signal) {
      await site.server.stop(signal);
      site.server = await startServer(site.env);
    },
    async close() {
      await site.server.stop();
      await Promise.all([site.stripe.close(), site.mailbox.close(), folder.remove()]);
    },
  };
  return site;
}
