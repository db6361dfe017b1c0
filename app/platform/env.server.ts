import path from "node:path";
import { z } from "zod";
import { canonicalAddress } from "./email-address";

function urlWithProtocol(protocols: string[], example: string): z.ZodType<string> {
  return z
    .string()
    .refine(
      (value) => URL.canParse(value) && protocols.includes(new URL(value).protocol),
      `must be an address such as ${example}`,
    );
}

function hasSignIn(address: string): boolean {
  // What is no address at all has a message of its own.
  if (!URL.canParse(address)) return true;
  const { username, password } = new URL(address);
  try {
    return [username, password].every((part) => decodeURIComponent(part) !== "");
  } catch {
    return false;
  }
}

function listItems(list: string): string[] {
  return list.toLowerCase().match(/[^\s,;]+/g) ?? [];
}

/** A web address's host and port, as `OUTBOUND_ALLOWED_HOSTS` holds them. The port is always there. */
export function hostAndPort(url: URL): string {
  return `${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`;
}

const allowedHost = z
  .string()
  .refine(
    (item) => /^[^/\\@?#*]+:[1-9]\d*$/.test(item) && URL.canParse(`http://${item}`),
    "must be host:port pairs separated by commas, such as calendar.internal:443",
  )
  .transform((item) => hostAndPort(new URL(`http://${item}`)));

const PORT_MESSAGE = "must be a port number from 1 to 65535";

const schema = z
  .object({
    PORT: z.coerce
      .number({ message: PORT_MESSAGE })
      .int(PORT_MESSAGE)
      .min(1, PORT_MESSAGE)
      .max(65535, PORT_MESSAGE)
      .default(3000),
    HOST: z.string().optional(),
    APP_URL: urlWithProtocol(["http:", "https:"], "https://agency.example.com")
      .transform((value) => new URL(value))
      .refine((url) => url.pathname === "/", "must have no path: the site is served from the root")
      .transform((url) => url.origin)
      .optional(),
    DATA_DIR: z
      .string()
      .default("data")
      .transform((folder) => path.resolve(folder)),
    SESSION_SECRET: z.string().min(16, "must be at least 16 characters long").optional(),
    ADMIN_EMAILS: z
      .string()
      .default("")
      .transform((list) => listItems(list).map(canonicalAddress))
      .pipe(z.array(z.string({ message: "must be e-mail addresses separated by commas" }))),
    STRIPE_SECRET_KEY: z
      .string()
      .regex(/^(sk|rk)_/, "must be a secret key (sk_…) or a restricted key (rk_…)")
      .optional(),
    STRIPE_WEBHOOK_SECRET: z.string().optional(),
    STRIPE_API_URL: urlWithProtocol(["http:", "https:"], "http://127.0.0.1:12111").optional(),
    SMTP_URL: urlWithProtocol(["smtp:", "smtps:"], "smtps://user:password@host:465").optional(),
    MAIL_FROM: z.string().includes("@", { message: "must contain an e-mail address" }).optional(),
    IMAP_URL: urlWithProtocol(["imap:", "imaps:"], "imaps://user:password@host:993")
      .refine(hasSignIn, "must hold a user and a password, both percent-encoded")
      .optional(),
    INBOUND_MAIL_SECRET: z.string().optional(),
    SUPPORT_EMAIL: z
      .string()
      .transform(canonicalAddress)
      .pipe(z.string({ message: "must be an e-mail address such as support@example.com" }))
      .optional(),
    CLIENT_IP_HEADER: z
      .string()
      .regex(/^[\w-]+$/, "must be a header name such as Fly-Client-IP")
      .optional(),
    CALENDLY_WEBHOOK_SECRET: z.string().optional(),
    OUTBOUND_ALLOWED_HOSTS: z.string().default("").transform(listItems).pipe(z.array(allowedHost)),
    LITESTREAM_REPLICA_URL: z.string().optional(),
    LOG_LEVEL: z
      .enum(["debug", "info", "warn", "error", "silent"], {
        message: "must be debug, info, warn, error or silent",
      })
      .default("info"),
  })
  .superRefine((values, context) => {
    if (!values.STRIPE_SECRET_KEY?.includes("_live_")) return;
    if (!values.STRIPE_WEBHOOK_SECRET) {
      const message = "must be set when STRIPE_SECRET_KEY is a live key";
      context.addIssue({ code: "custom", path: ["STRIPE_WEBHOOK_SECRET"], message });
    }
    if (!values.APP_URL?.startsWith("https:")) {
      const message = "must be an https address when STRIPE_SECRET_KEY is a live key";
      context.addIssue({ code: "custom", path: ["APP_URL"], message });
    }
  });

export type Env = z.infer<typeof schema>;

/** A reason not to start that the operator can mend. Shown as one line, without a stack. */
export class StartupError extends Error {}

let loaded: Env | undefined;

/** Validates `source` and makes it the environment. A blank value counts as unset. */
export function loadEnv(source: Record<string, string | undefined> = process.env): Env {
  const trimmed = Object.entries(source).map(([name, value]) => [name, value?.trim() || undefined]);
  const result = schema.safeParse(Object.fromEntries(trimmed));
  if (!result.success) {
    const problems = result.error.issues.map((issue) => `${issue.path[0]} ${issue.message}`);
    throw new StartupError(`${problems.join("; ")}.`);
  }
  loaded = result.data;
  return loaded;
}

export function env(): Env {
  return loaded ?? loadEnv();
}
