import { useNavigation } from "@remix-run/react";
import { useEffect } from "react";
import { reloadIfRestored } from "../connection/reload-if-restored";

/** Whether a purchase is on its way to Stripe, during which no other may start. */
export function useCheckoutWait(): boolean {
  const isWaiting = useNavigation().formData?.has("product") ?? false;

  useEffect(() => {
    if (!isWaiting) return;
    window.addEventListener("pageshow", reloadIfRestored);
    return () => window.removeEventListener("pageshow", reloadIfRestored);
  }, [isWaiting]);

  return isWaiting;
}
