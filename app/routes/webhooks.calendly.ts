import { json } from "@remix-run/node";
import { receiveCalendlyEvent } from "~/domain/scheduling/calendly/webhook.server";
import { readBody } from "~/web/request/body.server";
import { guard } from "~/web/request/gate.server";

export const action = guard("webhook", async ({ request }) => {
  const signature = request.headers.get("Calendly-Webhook-Signature");
  await receiveCalendlyEvent(await readBody(request), signature);
  return json({ received: true });
});
