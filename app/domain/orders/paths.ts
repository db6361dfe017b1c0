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

/** The admin page of an order, or of the payments that have none. */
export function adminOrderPath(orderId: string | null | undefined): string {
  return `/admin/payments/${orderId ?? "unmatched"}`;
}
