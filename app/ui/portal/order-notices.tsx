import type { ReactNode } from "react";
import { formatCount, formatMoney } from "~/domain/basics/format";
import { ButtonLink } from "../kit/button";
import { Notice } from "../kit/notice";

interface OrderNoticesProps {
  unpaidOrders?: number;
  /** What the client's bank has yet to pay. */
  awaitingBankCents?: number;
}

/** What the dashboard says of orders that are still open. */
export function OrderNotices({
  unpaidOrders = 0,
  awaitingBankCents = 0,
}: OrderNoticesProps): ReactNode {
  return (
    <>
      {unpaidOrders > 0 && (
        <Notice
          tone="yellow"
          title={`You have ${formatCount(unpaidOrders, "order")} awaiting payment`}
          action={
            <ButtonLink to="/consultant/billing?status=open" variant="secondary" size="sm">
              Review and Pay
            </ButtonLink>
          }
        />
      )}
      {awaitingBankCents > 0 && (
        <Notice
          title={`${formatMoney(awaitingBankCents)} is on its way from your bank`}
          action={
            <ButtonLink to="/consultant/billing" variant="secondary" size="sm">
              View Orders
            </ButtonLink>
          }
        >
          A bank payment can take a few days, and there is no need to pay again. Any time that it
          buys is added when it arrives.
        </Notice>
      )}
    </>
  );
}
