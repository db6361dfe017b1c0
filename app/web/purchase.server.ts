import { redirect } from "@remix-run/node";
import { z } from "zod";
import type { Viewer } from "~/domain/accounts/sign-ins.server";
import type { Actor } from "~/domain/actor";
import { PRODUCT_IDS } from "~/domain/catalog/products";
import { SERVICE_IDS } from "~/domain/catalog/services";
import { choiceField, optional } from "~/domain/fields";
import { startCheckout } from "~/domain/orders/checkout.server";
import { orderPath } from "~/domain/orders/documents";
import { placeOrder } from "~/domain/orders/place-order.server";
import type { Visit } from "./gate.server";
import { limitRate } from "./rate-limit.server";
import { redirectWithToast } from "./toast.server";

/** The browser says only what it wants. Price, minutes and buyer are the server's to decide. */
export const purchaseSchema = z.object({
  service: choiceField(SERVICE_IDS, "Choose one of the listed services"),
  product: choiceField(PRODUCT_IDS, "Choose one of the listed products"),
  method: optional(choiceField(["stripe", "invoice"], "Choose one of the listed ways to pay")),
});

type Choice = z.output<typeof purchaseSchema>;

/** Places the order, and sends the buyer to Stripe or to the invoice. */
export async function purchase(
  { user, address, testMode }: Visit<Viewer>,
  { cancelPath, ...choice }: Choice & { actor: Actor; cancelPath: string },
): Promise<Response> {
  const userId = user.id;
  await limitRate("checkout", { address, account: userId });
  const { orderId, method } = await placeOrder({ ...choice, userId, testMode });
  if (method === "stripe")
    return redirect(await startCheckout({ orderId, userId, cancelPath }), 303);
  return redirectWithToast(orderPath(orderId), {
    title: "Order Placed",
    description: "Your time is added as soon as we receive payment of the invoice.",
  });
}
