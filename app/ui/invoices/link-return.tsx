import type { ReactNode } from "react";
import type { CheckoutOutcome } from "~/domain/payments/checkout-return.server";
import { ButtonLink } from "../kit/button";
import { CenteredCard } from "../shell/centered-card";

export interface LinkReturnProps {
  /** `unknown` while Stripe cannot be asked. */
  outcome: CheckoutOutcome["state"] | "unknown";
  /** Null if the link has been withdrawn, or the site is closed. */
  invoicePath: string | null;
}

const OUTCOMES: Record<LinkReturnProps["outcome"], { title: string; description: string }> = {
  paid: { title: "Payment Successful!", description: "We have received your payment. Thank you." },
  processing: {
    title: "Processing Your Payment",
    description:
      "Your bank has yet to confirm it, which can take a few days. There is nothing more to do, so please do not pay again.",
  },
  unpaid: {
    title: "Payment Not Completed",
    description: "This checkout was not completed, so nothing was charged for it.",
  },
  failed: {
    title: "Payment Not Completed",
    description: "Your bank did not complete the payment, so nothing was charged.",
  },
  unapplied: {
    title: "Payment Needs Our Attention",
    description:
      "We received your payment but could not apply it to the invoice. Our team has been told and will put it right, so please do not pay again.",
  },
  unknown: {
    title: "Payment Not Confirmed Yet",
    description:
      "We could not confirm this payment just now. If you have paid, please do not pay again: reload this page in a few minutes.",
  },
};

/** What somebody who paid by an invoice's link sees, when the invoice itself cannot say it. */
export function LinkReturn({ outcome, invoicePath }: LinkReturnProps): ReactNode {
  return (
    <CenteredCard {...OUTCOMES[outcome]}>
      {invoicePath && <ButtonLink to={invoicePath}>View Invoice</ButtonLink>}
    </CenteredCard>
  );
}
