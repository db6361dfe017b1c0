import type { ReactNode } from "react";
import { usePortalCan } from "../hooks/use-can";
import { ButtonLink } from "../kit/button";

/** A link to the shop, or for a role that cannot buy, whom to ask. */
export function BuyLink(link: Parameters<typeof ButtonLink>[0]): ReactNode {
  const can = usePortalCan();
  if (can("orders.pay")) return <ButtonLink {...link} />;
  return <p className="text-sm text-muted">Ask your manager to buy time.</p>;
}
