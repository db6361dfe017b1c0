import { json } from "@remix-run/node";
import { MAX_MAIL_BYTES } from "~/domain/mail-in/incoming";
import { isInboundSecret, receivePostedMail } from "~/domain/mail-in/webhook.server";
import { limitedChunks } from "~/web/request/body.server";
import { guard } from "~/web/request/gate.server";

export const action = guard("webhook", async ({ request }): Promise<Response> => {
  if (!isInboundSecret(request.headers.get("Authorization"))) {
    const message = "Send the site's INBOUND_MAIL_SECRET as a bearer token.";
    return json({ message }, { status: 401, headers: { "WWW-Authenticate": "Bearer" } });
  }
  await receivePostedMail(limitedChunks(request, MAX_MAIL_BYTES));
  return json({ received: true });
});
