import type { ReactNode } from "react";
import { formatDate, formatHours, formatMoney } from "~/domain/basics/format";
import { ANY_SERVICE } from "~/domain/catalog/services";
import { CLIENT_RETAINERS_PATH, orderPath } from "~/domain/orders/paths";
import type { HeldPlan, PlanReview } from "~/domain/shop/review-plan.server";
import { useServiceName } from "../hooks/use-services";
import { Button, ButtonLink } from "../kit/button";
import { Card, Facts } from "../kit/card";
import { Form, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { Page } from "../kit/page";
import { taxFacts } from "../shop/tax-facts";
import { WarnedOf } from "./warned-of";

function HeldPlanNotice({ held: { unpaidOrderId, endsOn } }: { held: HeldPlan }): ReactNode {
  const action = (
    <ButtonLink to={unpaidOrderId ? orderPath(unpaidOrderId) : CLIENT_RETAINERS_PATH} size="sm">
      {unpaidOrderId ? "View Order" : "View Retainer"}
    </ButtonLink>
  );
  const until = endsOn ? `It runs until ${formatDate(endsOn)}. ` : "";
  return (
    <Notice
      tone="yellow"
      title={unpaidOrderId ? "You have already ordered this plan" : "You already have this plan"}
      action={action}
    >
      {unpaidOrderId ? "It begins once it is paid. " : until}
      Ordering again adds a second one, with its own fee.
    </Notice>
  );
}

function Commitment({ review }: { review: PlanReview }): ReactNode {
  const { plan, price, rollover } = review;
  if (review.isTest) {
    return (
      <p>
        This is a test purchase of one month&apos;s hours. It starts no retainer, nothing renews,
        and no card is saved.
      </p>
    );
  }
  const tax = price.totalCents > price.netCents ? " plus tax" : "";
  return (
    <ul className="grid list-disc gap-1.5 pl-5 text-sm">
      <li>Your first month begins on the day that it is paid. It then renews every month.</li>
      <li>{rollover}</li>
      <li>
        Work beyond your hours costs {formatMoney(plan.overageRateCents)} an hour{tax}, and is added
        to the next bill.
      </li>
      <li>
        A manager of your account can cancel at any time, under Retainers in this portal. The plan
        then ends with the month that is running, which is not refunded.
      </li>
    </ul>
  );
}

function confirmLabel({ held }: PlanReview, isByCard: boolean): string {
  if (held.length > 0) return isByCard ? "Order Again by Card" : "Order Again by Invoice";
  return isByCard ? "Continue to Payment" : "Order by Invoice";
}

function WayToPay({
  review,
  method,
}: {
  review: PlanReview;
  method: PlanReview["methods"][number];
}): ReactNode {
  const { price, consent, isTest, held, methods } = review;
  const total = formatMoney(price.totalCents);
  const isByCard = method === "stripe";
  const later = !isTest && " Each later month is invoiced.";
  return (
    <div className="grid gap-3 border-t pt-4 text-sm">
      {isByCard ? (
        <p>
          You pay {total} now, on Stripe&apos;s secure page.
          {consent ? " By paying, you agree to this:" : later}
        </p>
      ) : (
        <p>
          {methods.length > 1 ? "Or we" : "We"} issue a numbered invoice for {total}, and add your
          hours when it is paid.{later}
        </p>
      )}
      {isByCard && consent && <p className="rounded-control bg-paper px-4 py-3">{consent}</p>}
      <FormActions>
        <Button
          name="method"
          value={method}
          variant={held.length === 0 && method === methods[0] ? "primary" : "secondary"}
        >
          {confirmLabel(review, isByCard)}
        </Button>
      </FormActions>
    </div>
  );
}

/** All that a buyer commits to, before a plan is ordered. */
export function ConfirmPlan({ review }: { review: PlanReview }): ReactNode {
  const serviceName = useServiceName();
  const { plan, price, held, version, isTest } = review;
  const taxes = taxFacts(price).slice(0, -1);
  const each = isTest ? "" : " each month";
  return (
    <Page
      title="Confirm Your Plan"
      back={{ to: "/consultant/quick-order#plans", label: "All plans" }}
    >
      <div className="grid max-w-2xl grid-cols-1 gap-6">
        {held.map((earlier) => (
          <HeldPlanNotice key={earlier.retainerId} held={earlier} />
        ))}
        <Card title={plan.name} description={plan.description} className="wrap-anywhere">
          <Form
            intent="plan"
            failureTitle="Payment Failed"
            failureText="Payment processing failed"
            hidden={{ plan: plan.id, version }}
          >
            <WarnedOf name="held" ids={held.map(({ retainerId }) => retainerId)} />
            <Facts
              facts={[
                ["Service", serviceName(plan.service ?? ANY_SERVICE)],
                [`Hours${each}`, formatHours(plan.minutes)],
                ["Net", taxes.length > 0 && formatMoney(price.netCents)],
                ...taxes,
                ["Tax", price.taxes?.note],
                [
                  `Total${each}`,
                  <b key="total" className="font-bold">
                    {formatMoney(price.totalCents)}
                  </b>,
                ],
              ]}
            />
            <Commitment review={review} />
            {review.methods.map((method) => (
              <WayToPay key={method} review={review} method={method} />
            ))}
          </Form>
        </Card>
      </div>
    </Page>
  );
}
