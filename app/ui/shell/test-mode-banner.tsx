import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { testPrice } from "~/domain/catalog/products";
import { useRoot } from "../hooks/use-root";
import { Notice } from "../kit/notice";

export function TestModeBanner(): ReactNode {
  if (!useRoot().testMode) return null;
  return (
    <Notice
      tone="yellow"
      title={`Test Mode Active - All prices are set to ${formatMoney(testPrice())}`}
    >
      When test mode ends, its open orders are cancelled and its hours are removed.
    </Notice>
  );
}
