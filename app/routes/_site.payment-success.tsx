import { type HeadersFunction, json, type TypedResponse } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { DomainError } from "~/domain/basics/errors";
import { returnByLink } from "~/domain/delivery/by-link.server";
import {
  type CheckoutOutcome,
  checkoutState,
  confirmCheckout,
} from "~/domain/payments/checkout-return.server";
import { log } from "~/platform/log.server";
import { PaymentReturn, type PaymentReturnProps } from "~/ui/shop/payment-return";
import { countedToken } from "~/web/pages/invoice-link.server";
import { redirectAfterPayment } from "~/web/pages/payment-return.server";
import { guard, isHeldByMaintenance, type Visit, widestPrincipal } from "~/web/request/gate.server";
import { statusOf } from "~/web/request/refusals.server";
import { redirectWithToast } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pathOf, tokenParam, withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Your Payment");

export const headers: HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

function show(props: PaymentReturnProps, init?: ResponseInit): TypedResponse<PaymentReturnProps> {
  return json(props, init);
}

function showError(
  error: unknown,
  fallback = "An error occurred",
): TypedResponse<PaymentReturnProps> {
  if (error instanceof DomainError) {
    return show({ state: "error", message: error.message }, { status: statusOf(error) });
  }
  log.error({ err: error }, "confirming a payment failed");
  return show({ state: "error", message: fallback }, { status: 500 });
}

/** For a payer who came by an invoice's link, and has no account to be sent to. */
async function showToLinkHolder(
  visit: Visit,
  checkoutSessionId: string,
): Promise<TypedResponse<PaymentReturnProps>> {
  let outcome, invoicePath;
  try {
    ({ outcome, invoicePath } = await returnByLink(await countedToken(visit), checkoutSessionId));
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    return show(
      { state: "by-link", outcome: "unknown", invoicePath: null },
      { status: statusOf(error) },
    );
  }
  if (isHeldByMaintenance(visit.user)) invoicePath = null;
  if (outcome !== "paid" || !invoicePath) return show({ state: "by-link", outcome, invoicePath });
  return redirectWithToast(invoicePath, {
    title: "Payment Successful!",
    description: "We have received your payment. Thank you.",
  });
}

// Open, since somebody who was at Stripe when maintenance began must hear how it went.
export const loader = guard("open", async (visit) => {
  const { url, user } = visit;
  const checkoutSessionId = url.searchParams.get("session_id");
  if (!checkoutSessionId) {
    return showError(new DomainError("Missing session ID or user not authenticated"));
  }
  if (tokenParam(url)) return showToLinkHolder(visit, checkoutSessionId).catch(showError);
  const isHeld = isHeldByMaintenance(user);
  // Nobody can sign in then.
  if (!user && !isHeld) {
    const signInPath = withQuery("/login", { redirectTo: pathOf(url) });
    return show({ state: "sign-in", signInPath }, { headers: { Refresh: `2; url=${signInPath}` } });
  }

  let outcome: CheckoutOutcome;
  try {
    if (!user)
      return show({ state: "maintenance", outcome: await checkoutState(checkoutSessionId) });
    outcome = await confirmCheckout(widestPrincipal(user, "orders.read"), checkoutSessionId);
  } catch (error) {
    return showError(error, "Failed to process payment");
  }
  if (isHeld) return show({ state: "maintenance", outcome: outcome.state });
  if (outcome.state !== "paid") return show(outcome);
  return redirectAfterPayment(visit, outcome.purchase, checkoutSessionId).catch(showError);
});

export default function PaymentSuccess(): ReactNode {
  return <PaymentReturn {...useLoaderData<PaymentReturnProps>()} />;
}
