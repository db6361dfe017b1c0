import type { ReactNode } from "react";
import { adminOrderPath, orderPath } from "~/domain/orders/paths";
import type { CheckoutOutcome } from "~/domain/payments/checkout-return.server";
import { useRoot } from "../hooks/use-root";
import { LinkReturn, type LinkReturnProps } from "../invoices/link-return";
import { ButtonLink } from "../kit/button";
import { CenteredCard } from "../shell/centered-card";

export type PaymentReturnProps =
  | Exclude<CheckoutOutcome, { state: "paid" }>
  | { state: "sign-in"; signInPath: string }
  | { state: "error"; message: string }
  | ({ state: "by-link" } & LinkReturnProps)
  /** The pages that the other states link to are closed. */
  | { state: "maintenance"; outcome: CheckoutOutcome["state"] };

const ERROR_TITLE = "Payment Processing Error";

const OUTCOMES = {
  paid: {
    title: "Payment Successful!",
    description: "We have received your payment, and it is recorded in your account.",
  },
  processing: {
    title: "Processing Your Payment",
    description:
      "Your bank has yet to confirm it, which can take a few days. Your receipt will be under Billing as soon as it does, so you can close this page.",
  },
  unpaid: {
    title: ERROR_TITLE,
    description: "This checkout was not completed, so nothing was charged for it.",
  },
  failed: {
    title: ERROR_TITLE,
    description: "Your bank did not complete the payment. You can try again from your order.",
  },
  unapplied: {
    title: ERROR_TITLE,
    description:
      "We received your payment but could not apply it to the order. Our team has been told and will put it right, so please do not pay again.",
  },
};

function ReturnLink({ variant }: { variant?: "secondary" }): ReactNode {
  return (
    <ButtonLink to="/consult" variant={variant}>
      Return to Consultation Page
    </ButtonLink>
  );
}

/** What somebody back from Stripe sees when there is no paid order to send them on to. */
export function PaymentReturn(props: PaymentReturnProps): ReactNode {
  const pathOfOrder = useRoot().user?.staffRole ? adminOrderPath : orderPath;
  if (props.state === "by-link") return <LinkReturn {...props} />;
  if (props.state === "sign-in") {
    return (
      <CenteredCard
        title="Please sign in to complete your purchase"
        description="Redirecting to sign in..."
      >
        <ButtonLink to={props.signInPath} reloadDocument>
          Sign In
        </ButtonLink>
      </CenteredCard>
    );
  }
  if (props.state === "maintenance") {
    return (
      <CenteredCard {...OUTCOMES[props.outcome]}>
        <p className="text-sm text-muted">
          The site is under maintenance just now. Your order will be in the client portal when it
          reopens.
        </p>
      </CenteredCard>
    );
  }
  if (props.state === "error") {
    return (
      <CenteredCard title={ERROR_TITLE} description={props.message}>
        <p className="text-sm text-muted">
          If you have paid, please do not pay again: your receipt will be under Billing once it
          arrives.
        </p>
        <ReturnLink />
      </CenteredCard>
    );
  }
  return (
    <CenteredCard {...OUTCOMES[props.state]}>
      <div className="grid gap-3">
        <ButtonLink to={pathOfOrder(props.orderId)}>View Order</ButtonLink>
        <ReturnLink variant="secondary" />
      </div>
    </CenteredCard>
  );
}
