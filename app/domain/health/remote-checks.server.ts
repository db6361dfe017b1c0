import { env } from "~/platform/env.server";
import { errorMessage } from "~/platform/log.server";
import { smtpTransport } from "~/platform/smtp.server";
import { isStripeError, stripeClient } from "~/platform/stripe.server";
import { failing, type Finding, ok, warning } from "./check";

/** Connects and signs in, without sending anything. */
export async function checkSmtp(): Promise<Finding> {
  const transport = smtpTransport();
  if (!transport) {
    return warning(
      "Not set up, so all mail waits in the outbox.",
      "Set SMTP_URL to your mail provider's address, and restart the server.",
    );
  }
  try {
    await transport.verify();
    return ok("The mail server accepts the connection.");
  } catch (error) {
    return failing(
      errorMessage(error),
      "Check the host, port and password in SMTP_URL. Waiting mail goes out once it works.",
    );
  } finally {
    transport.close();
  }
}

/** Stripe's own text is not shown, since it quotes part of the key. */
function describeStripeFailure(error: unknown): Finding {
  const status = isStripeError(error) ? error.statusCode : undefined;
  if (status === 401) {
    return failing(
      "Stripe does not accept the key.",
      "Copy a current secret key from Stripe into STRIPE_SECRET_KEY, and restart the server.",
    );
  }
  if (status === 403) {
    return failing(
      "The key may not use Checkout.",
      "In Stripe, let the restricted key write Checkout Sessions and refunds, and read payments and disputes.",
    );
  }
  return failing(
    "Stripe could not be reached.",
    "Check Stripe's status page and the server's network, then retest.",
  );
}

export async function checkStripe(): Promise<Finding> {
  const key = env().STRIPE_SECRET_KEY;
  if (!key) {
    return warning(
      "Not set up, so the shop sells by invoice.",
      "To take cards, set STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET, and restart the server.",
    );
  }
  try {
    const stripe = await stripeClient();
    await stripe.v1.checkout.sessions.list({ limit: 1 }, { maxNetworkRetries: 0 });
  } catch (error) {
    return describeStripeFailure(error);
  }
  return ok(
    key.includes("_live_")
      ? "Stripe accepts the live key."
      : "Stripe accepts the key. It is a test key, so no real money moves.",
  );
}
