import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { createAccount, type Settings } from "./account";
import { type Actions, catchUpWithClock, createActions } from "./actions";
import { createApiHandler } from "./api";
import { ApiError } from "./errors";
import { type Fault, Faults } from "./faults";
import type {
  StandInCharge,
  StandInDispute,
  StandInEvent,
  StandInPaymentIntent,
  StandInPaymentMethod,
  StandInRefund,
  StandInSession,
} from "./objects";
import { createSiteHandler } from "./site";
import { type SignedEvent, Webhooks } from "./webhooks";

export type { CardBehaviour } from "./cards";
export type { Fault } from "./faults";
export type * from "./objects";

export interface StripeStandIn extends Settings, Actions {
  url: string;
  secretKey: string;
  webhookSecret: string;
  env: { STRIPE_API_URL: string; STRIPE_SECRET_KEY: string; STRIPE_WEBHOOK_SECRET: string };
  sessions: Map<string, StandInSession>;
  paymentIntents: Map<string, StandInPaymentIntent>;
  paymentMethods: Map<string, StandInPaymentMethod>;
  charges: Map<string, StandInCharge>;
  refunds: Map<string, StandInRefund>;
  disputes: Map<string, StandInDispute>;
  /** Every event so far, in order. */
  events: StandInEvent[];
  /** Every API call so far, failed ones included. Paths have no query string. */
  requests: { method: string; path: string }[];
  sign(event: object): SignedEvent;
  /** Delivers an event once. Resolves to the HTTP status, or 0 if there was no answer. */
  deliver(event: object): Promise<number>;
  /** Sets the fault for API calls, or clears it with null. */
  fail(fault: Fault | null): void;
  close(): Promise<void>;
}

interface StandInOptions {
  port?: number;
  webhookUrl?: string;
  livemode?: boolean;
  /** New ones by default. */
  keys?: { secretKey: string; webhookSecret: string };
}

/** Starts a stateful imitation of Stripe on the loopback interface, for the real SDK to call. */
export async function startStripeStandIn(options: StandInOptions = {}): Promise<StripeStandIn> {
  // Idle connections stay open, so that the only dropped ones are those a fault asks for.
  const server = createServer({ keepAliveTimeout: 0 });
  await once(server.listen(options.port ?? 0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  const account = createAccount(
    `http://127.0.0.1:${port}`,
    options.webhookUrl ?? null,
    options.livemode ?? false,
  );
  Object.assign(account, options.keys);
  const webhooks = new Webhooks(account);
  const faults = new Faults();
  const actions = createActions(account, webhooks);
  const api = createApiHandler(account, webhooks, faults);
  const site = createSiteHandler(account, actions);

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    catchUpWithClock(account, webhooks);
    const url = new URL(request.url ?? "/", account.url);
    const handler = url.pathname.startsWith("/v1/") ? api : site;
    await handler(request, response, url);
  }

  server.on("request", (request, response) => {
    // A caller killed in mid-request must not take the stand-in down with it.
    handle(request, response).catch((error: unknown) => {
      response.statusCode = 500;
      response.end(new ApiError(String(error), { type: "api_error" }).toReply().json);
    });
  });

  // The account itself is returned, so that assigning to a setting takes effect.
  return Object.assign(account, actions, {
    env: {
      STRIPE_API_URL: account.url,
      STRIPE_SECRET_KEY: account.secretKey,
      STRIPE_WEBHOOK_SECRET: account.webhookSecret,
    },
    sign: (event: object) => webhooks.sign(event),
    deliver: (event: object) => webhooks.deliver(event),
    fail: (fault: Fault | null) => faults.set(fault),
    close: () =>
      new Promise<void>((resolve) => {
        webhooks.close();
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  });
}
