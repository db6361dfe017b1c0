import { useNavigation } from "@remix-run/react";
import { useEffect } from "react";

/** Whether a purchase is on its way to Stripe, during which no other may start. */
export function useCheckoutWait(): boolean {
  const isWaiting = useNavigation().formData?.has("product") ?? false;

  useEffect(() => {
    if (!isWaiting) return;
    // Going back from Stripe can restore the page as it was left, with its buttons disabled.
    function reloadIfRestored(event: PageTransitionEvent): void {
      if (event.persisted) window.location.reload();
    }
    window.addEventListener("pageshow", reloadIfRestored);
    return () => window.removeEventListener("pageshow", reloadIfRestored);
  }, [isWaiting]);

  return isWaiting;
}
