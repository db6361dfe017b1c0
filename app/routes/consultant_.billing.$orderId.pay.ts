import { redirect } from "@remix-run/node";
import { DomainError } from "~/domain/basics/errors";
import { leftCheckoutPath, orderPath } from "~/domain/orders/paths";
import { startCheckout } from "~/domain/payments/checkout.server";
import { redirectAfterCancel } from "~/web/pages/payment-return.server";
import { actsAsAdmin } from "~/web/request/gate.server";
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

export const loader = guardResource("user", "/consultant/billing", ({ param, url, user }) => {
  const next = url.searchParams.get("cancelled");
  if (next) return redirectAfterCancel(user.id, param("orderId"), next);
  return redirect(orderPath(encodeURIComponent(param("orderId"))));
});

export const action = guardResource(
  "user",
  "/consultant/billing",
  async ({ param, user, address }) => {
    const orderId = param("orderId");
    const isAdmin = actsAsAdmin(user);
    const back = isAdmin ? "/admin/sessions" : orderPath(encodeURIComponent(orderId));
    const request = isAdmin
      ? { orderId, cancelPath: `${back}?payment=cancelled` }
      : { orderId, cancelPath: leftCheckoutPath(orderId, back), userId: user.id };
    try {
      await limitRate("checkout", { address, account: user.id });
      return redirect(await startCheckout(request), 303);
    } catch (error) {
      if (!(error instanceof DomainError) || error.code === "not_found") throw error;
      return redirectWithToast(back, failureToast(error, isAdmin));
    }
  },
);
