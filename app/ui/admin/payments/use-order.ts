import { useOutletContext } from "@remix-run/react";
import type { AdminOrder } from "~/domain/payments/details.server";

/** For a dialog on an order's page: the order as that page shows it. */
export function useOrder(): AdminOrder {
  return useOutletContext<AdminOrder>();
}
