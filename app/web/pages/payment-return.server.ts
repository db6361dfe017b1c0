import { redirect } from "@remix-run/node";
import { can } from "~/domain/access/permissions";
import type { Principal } from "~/domain/access/principal";
import { formatCount, formatMoney } from "~/domain/basics/format";
import { serviceName } from "~/domain/catalog/store.server";
import { isOwed } from "~/domain/orders/labels";
import { orderDetail } from "~/domain/orders/order-detail.server";
import { CLIENT_RETAINERS_PATH, orderPath } from "~/domain/orders/paths";
import { type CompletedPurchase, findPurchase } from "~/domain/payments/checkout-return.server";
import { type Offer, offerFor } from "~/domain/shop/offer.server";
import type { Visit } from "../request/gate.server";
import { redirectWithToast } from "../request/toast.server";
import { localPath, withQuery } from "../shared/urls";

const SESSION_TYPES = {
  minutes: "scheduled",
  hours: "purchased",
  package: "purchased",
  quick: "quick_order",
};

function isPaymentReturn(url: URL): boolean {
  return url.searchParams.get("payment") === "success";
}

/** Sends whoever has just paid to the page that confirms it. */
export async function redirectAfterPayment(
  { user }: Visit,
  purchase: CompletedPurchase,
  checkoutSessionId: string,
): Promise<Response> {
  const { kind, minutes, service } = purchase;
  if (user?.clientId !== purchase.clientId) {
    return redirect(
      withQuery("/admin/sessions", { payment: "success", session_id: checkoutSessionId }),
    );
  }
  if (kind === "invoice" || kind === "plan") {
    return redirectWithToast(
      kind === "plan" ? CLIENT_RETAINERS_PATH : orderPath(purchase.orderId),
      {
        title: "Payment Successful!",
        description: `We received your ${formatMoney(purchase.priceCents)}. Thank you.`,
      },
    );
  }
  return redirect(
    withQuery(kind === "quick" ? "/consultant" : "/consult", {
      payment: "success",
      session_id: checkoutSessionId,
      session_type: SESSION_TYPES[kind],
      minutes,
      service,
    }),
  );
}

/** Where Stripe's Cancel leads. The order may have been paid in another tab, so the books are asked. */
export async function redirectAfterCancel(
  actor: Principal,
  orderId: string,
  next: string,
): Promise<Response> {
  const { standing } = await orderDetail(actor, orderId);
  if (!isOwed(standing) && !["not completed", "cancelled"].includes(standing)) {
    return redirect(orderPath(orderId));
  }
  return redirectWithToast(localPath(next, orderPath(orderId)), {
    title: "Payment Cancelled",
    description: "Nothing was charged.",
  });
}

/** The visitor's own paid order that the address names. Nothing else in the query is believed. */
export async function loadPaymentBanner({ url, actor }: Visit): Promise<CompletedPurchase | null> {
  const checkoutSessionId = url.searchParams.get("session_id");
  if (!can(actor, "orders.read") || !checkoutSessionId || !isPaymentReturn(url)) return null;
  const purchase = await findPurchase(actor, checkoutSessionId);
  return purchase?.kind === "invoice" || purchase?.kind === "plan" ? null : purchase;
}

/** The quick order's prices. On the way back from paying, throws the redirect with its toast. */
export async function loadQuickOrder(visit: Visit): Promise<Offer> {
  if (!isPaymentReturn(visit.url)) return offerFor(visit);
  const purchase = await loadPaymentBanner(visit);
  if (!purchase) throw redirect("/consultant");
  throw await redirectWithToast("/consultant", {
    title: "Payment Successful!",
    description: `Added ${formatCount(purchase.minutes, "minute")} of ${serviceName(purchase.service)} to your balance.`,
  });
}
