import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { addEndpoint } from "~/domain/webhooks/endpoints.server";
import { WEBHOOK_TYPES } from "~/domain/webhooks/webhook";
import type { Cast } from "./cast";
import { type Happening, workday } from "./timeline";

const SHOWN = 100;

/** A page on loopback that takes the demo's webhooks and shows them. */
export async function startReceiver(): Promise<{ url: string; host: string }> {
  const received: string[] = [];
  const server = http.createServer((request, response) => {
    if (request.method === "POST") {
      void text(request).then(
        (body) => {
          received.unshift(body);
          received.splice(SHOWN);
          response.end();
        },
        () => response.destroy(),
      );
      return;
    }
    response.writeHead(200, { "Content-Type": "text/plain; charset=utf-8", Refresh: "5" });
    response.end(["The webhooks that the site has sent, newest first.", ...received].join("\n\n"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: `http://${host}`, host };
}

/** The site sends the last few days' events once it has started. */
export function webhooks({ admin }: Cast, receiverUrl: string): Happening[] {
  async function connect(): Promise<void> {
    await addEndpoint(admin, {
      name: "Team chat",
      url: `${receiverUrl}/chat`,
      format: "slack",
      types: ["lead.received", "ticket.opened", "ticket.answered", "invoice.paid"],
    });
    await addEndpoint(admin, {
      name: "CRM",
      url: `${receiverUrl}/crm`,
      format: "standard",
      types: WEBHOOK_TYPES,
    });
  }
  return [{ at: workday(-3, 8), happen: connect }];
}
