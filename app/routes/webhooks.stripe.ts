import { json } from "@remix-run/node";
import { receiveStripeEvent } from "~/domain/orders/webhook.server";
import { readBody } from "~/web/body.server";
import { guard } from "~/web/gate.server";

export const action = guard("webhook", async ({ request }) => {
  await receiveStripeEvent(await readBody(request), request.headers.get("Stripe-Signature") ?? "");
  return json({ received: true });
});
