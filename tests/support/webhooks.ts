import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { SYSTEM } from "~/domain/access/principal";
import { deliverDue } from "~/domain/webhooks/deliver.server";
import { addEndpoint } from "~/domain/webhooks/endpoints.server";
import { queueNewEvents } from "~/domain/webhooks/queue.server";
import type { EndpointDetails } from "~/domain/webhooks/schema.server";
import { type Payload, WEBHOOK_TYPES } from "~/domain/webhooks/webhook";
import { db } from "~/platform/db/client.server";
import { serveCalendar } from "./calendar-server";

export const SECRET_PATH = "/hook/T0PS3CRET";

export interface Received {
  headers: IncomingHttpHeaders;
  body: string;
}

/** A loopback receiver for one test. Set `answer` to a status, or to what should answer. */
export async function startReceiver(name?: string) {
  const receiver = {
    received: [] as Received[],
    answer: 204 as number | ((response: ServerResponse) => void),
  };
  const server = await serveCalendar((request, response) => {
    void text(request).then((body) => {
      receiver.received.push({ headers: request.headers, body });
      const { answer } = receiver;
      if (typeof answer === "number") response.writeHead(answer).end();
      else answer(response);
    });
  }, name);
  const { host } = server;
  return Object.assign(receiver, { server, host, url: `http://${host}${SECRET_PATH}` });
}

/** Throws unless the Standard Webhooks library accepts it. */
export function verified(secret: string, { headers, body }: Received) {
  return new Webhook(secret).verify(body, headers as Record<string, string>) as Payload;
}

/** An endpoint for every event. Returns its id. */
export function connect(url: string, details: Partial<EndpointDetails> = {}): Promise<string> {
  const usual = { name: "CRM", format: "standard", types: WEBHOOK_TYPES } as const;
  return addEndpoint(SYSTEM, { ...usual, url, ...details });
}

/** One run of the job, waited for. */
export async function runWebhooks(): Promise<void> {
  await queueNewEvents();
  await Promise.all((await db.webhookEndpoint.findMany()).map(({ id }) => deliverDue(id)));
}
