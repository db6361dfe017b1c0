import { useNavigation } from "@remix-run/react";

/** Whether a purchase is on its way to Stripe, during which no other may start. */
export function useCheckoutWait(): boolean {
  return useNavigation().formData?.has("product") ?? false;
}
