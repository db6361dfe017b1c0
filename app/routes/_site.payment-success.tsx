import { type HeadersFunction, json, type TypedResponse } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { DomainError } from "~/domain/errors";
import { confirmCheckout } from "~/domain/orders/checkout-return.server";
import { log } from "~/platform/log.server";
import { PaymentReturn, type PaymentReturnProps } from "~/ui/shop/payment-return";
import { actsAsAdmin, guard } from "~/web/gate.server";
import { privateMeta } from "~/web/meta";
import { redirectAfterPayment } from "~/web/payment-return.server";
import { statusOf } from "~/web/refusals.server";
import { pathOf, withQuery } from "~/web/urls";

export const meta = privateMeta("Your Payment");

export const headers: HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

function show(props: PaymentReturnProps, init?: ResponseInit): TypedResponse<PaymentReturnProps> {
  return json(props, init);
}

function showError(error: unknown): TypedResponse<PaymentReturnProps> {
  if (error instanceof DomainError) {
    return show({ state: "error", message: error.message }, { status: statusOf(error) });
  }
  log.error({ err: error }, "confirming a payment failed");
  return show({ state: "error", message: "An error occurred" }, { status: 500 });
}

export const loader = guard("public", async (visit) => {
  const { url, user } = visit;
  const checkoutSessionId = url.searchParams.get("session_id");
  if (!checkoutSessionId) {
    return showError(new DomainError("Missing session ID or user not authenticated"));
  }
  if (!user) {
    const signInPath = withQuery("/login", { redirectTo: pathOf(url) });
    return show({ state: "sign-in", signInPath }, { headers: { Refresh: `2; url=${signInPath}` } });
  }
  try {
    const ownerId = actsAsAdmin(user) ? undefined : user.id;
    const outcome = await confirmCheckout(checkoutSessionId, ownerId);
    if (outcome.state !== "paid") return show(outcome);
    return await redirectAfterPayment(visit, outcome.purchase, checkoutSessionId);
  } catch (error) {
    return showError(error);
  }
});

export default function PaymentSuccess(): ReactNode {
  return <PaymentReturn {...useLoaderData<PaymentReturnProps>()} />;
}
