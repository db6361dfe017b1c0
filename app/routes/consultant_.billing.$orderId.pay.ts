import { redirect } from "@remix-run/node";
import { isAgency } from "~/domain/access/principal";
import { DomainError } from "~/domain/basics/errors";
import { leftCheckoutPath, orderPath } from "~/domain/orders/paths";
import { startCheckout } from "~/domain/payments/checkout.server";
import { redirectAfterCancel } from "~/web/pages/payment-return.server";
import { limitRate } from "~/web/request/rate-limit.server";
import { guardResource } from "~/web/request/resource.server";
import { redirectWithToast } from "~/web/request/toast.server";
import type { Toast } from "~/web/shared/messages";

const ADMIN_FAILURE = "Failed to process payment. Please try again or process manually.";

function failureToast({ code, message }: DomainError, isAdmin: boolean): Toast {
  if (!isAdmin) return { title: "Payment Failed", description: message, tone: "error" };
  const description = code === "unavailable" ? ADMIN_FAILURE : message;
  return { title: "Payment Error", description, tone: "error" };
}

export const loader = guardResource(
  "user:orders.read",
  "/consultant/billing",
  ({ actor, param, url }) => {
    const next = url.searchParams.get("cancelled");
    if (next) return redirectAfterCancel(actor, param("orderId"), next);
    return redirect(orderPath(encodeURIComponent(param("orderId"))));
  },
);

export const action = guardResource(
  "either:orders.pay",
  "/consultant/billing",
  async ({ param, user, actor, address }) => {
    const orderId = param("orderId");
    const isAdmin = isAgency(actor);
    const back = isAdmin ? "/admin/sessions" : orderPath(encodeURIComponent(orderId));
    const cancelPath = isAdmin ? `${back}?payment=cancelled` : leftCheckoutPath(orderId, back);
    try {
      await limitRate("checkout", { address, account: user.id });
      return redirect(await startCheckout({ actor, orderId, cancelPath }), 303);
    } catch (error) {
      if (!(error instanceof DomainError) || error.code === "not_found") throw error;
      return redirectWithToast(back, failureToast(error, isAdmin));
    }
  },
);
