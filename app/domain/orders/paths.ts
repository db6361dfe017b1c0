import type { OrderStanding } from "./labels";

/** The portal page of an order. Mail links here, never to Stripe. */
export function orderPath(orderId: string): string {
  return `/consultant/billing/${orderId}`;
}

/** Where its client or an admin posts to pay an open order. */
export function payOrderPath(orderId: string): string {
  return `${orderPath(orderId)}/pay`;
}

/** Where Stripe's Cancel leads. It says how the order stands, and goes on to `next`. */
export function leftCheckoutPath(orderId: string, next: string): string {
  return `${payOrderPath(orderId)}?${new URLSearchParams({ cancelled: next })}`;
}

/** The portal page that shows a client's retainers and saved card. */
export const CLIENT_RETAINERS_PATH = "/consultant/retainers";

/** Where a manager posts to save or remove a card, and returns to from Stripe. */
export const CARD_FORM_PATH = `${CLIENT_RETAINERS_PATH}/card`;

/** The admin page of an order, or of the payments that have none. */
export function adminOrderPath(orderId: string | null | undefined): string {
  return `/admin/payments/${orderId ?? "unmatched"}`;
}

/** The editor, for a draft or else a new invoice. */
export function invoiceEditorPath(orderId = "new"): string {
  return `/admin/invoices/${orderId}`;
}

/** Where staff find an order: a draft opens in the editor. */
export function staffOrderPath({ id, standing }: { id: string; standing: OrderStanding }): string {
  return standing === "draft" ? invoiceEditorPath(id) : adminOrderPath(id);
}
