import { json } from "@remix-run/node";
import { receiveStripeEvent } from "~/domain/reconciliation/webhook.server";
import { readBody } from "~/web/request/body.server";
import { guard } from "~/web/request/gate.server";

export const action = guard("webhook", async ({ request }) => {
  await receiveStripeEvent(await readBody(request), request.headers.get("Stripe-Signature") ?? "");
  return json({ received: true });
});
