import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { adminOrderPath } from "~/domain/orders/paths";
import type { ReceivedPayment } from "~/domain/payments/received.server";
import { Notice } from "../../kit/notice";

/** What an admin sees on coming back from a client's checkout. */
export function PaymentReturn(props: {
  payment: ReceivedPayment | null;
  wasCancelled: boolean;
}): ReactNode {
  const { payment, wasCancelled } = props;
  if (wasCancelled) {
    return (
      <Notice tone="yellow" title="Payment Cancelled">
        Nothing was charged. The client can still pay from the link in their invoice.
      </Notice>
    );
  }
  return (
    payment && (
      <Notice tone="green" title="Payment Successful!">
        Received {formatMoney(payment.amountCents)} for {payment.clientName}.{" "}
        <Link to={adminOrderPath(payment.orderId)} className="link">
          View the payment
        </Link>
      </Notice>
    )
  );
}
