import net from "node:net";
import nodemailer, { type Transporter } from "nodemailer";
import { env } from "./env.server";

// The library's defaults run to minutes, for which a dead server would hold up the outbox.
const TIMEOUTS_MS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };
/** The one requeue is for a connection that the server closed while it was idle. */
const POOL = { pool: true, maxConnections: 1, idleTimeout: 10_000, maxRequeues: 1 };
export const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

let shared: { url: string; transport: Transporter } | undefined;

/** False when no mail can leave the site, so that nobody is told to expect one. */
export function isMailConfigured(): boolean {
  return Boolean(env().SMTP_URL);
}

/** SMTP wants an address in brackets, where a name stands bare. */
function greetingName({ hostname }: URL): string {
  if (net.isIPv4(hostname)) return `[${hostname}]`;
  return hostname.replace("[", "[IPv6:");
}

/** Otherwise whoever is on the path could hide the server's offer of TLS, and read the password. */
function needsTls({ password, hostname, searchParams }: URL): boolean {
  if (searchParams.get("ignoreTLS") === "true") return false;
  return password !== "" && !THIS_MACHINE.includes(hostname.toLowerCase());
}

/** An option that the operator has put in the address wins. */
function withDefaults(smtpUrl: string, siteUrl: string): string {
  const url = new URL(smtpUrl);
  const name = greetingName(new URL(siteUrl));
  const defaults = { ...TIMEOUTS_MS, ...POOL, name, requireTLS: needsTls(url) };
  for (const [option, value] of Object.entries(defaults)) {
    if (!url.searchParams.has(option)) url.searchParams.set(option, String(value));
  }
  return url.href;
}

/**
 * The transport for `SMTP_URL`, or null when mail is not set up. It is shared, and keeps its
 * connection from one mail to the next, so do not close it.
 */
export function smtpTransport(siteUrl: string): Transporter | null {
  const { SMTP_URL } = env();
  if (!SMTP_URL) return null;
  const url = withDefaults(SMTP_URL, siteUrl);
  if (shared?.url !== url) {
    shared?.transport.close();
    shared = { url, transport: nodemailer.createTransport(url) };
  }
  return shared.transport;
}
