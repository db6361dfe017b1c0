import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { currencySign } from "~/domain/basics/currency";
import { formatMoney } from "~/domain/basics/format";
import { staffOrderPath } from "~/domain/orders/paths";
import type { QuoteDetail } from "~/domain/quotes/detail.server";
import { useAnyFormFailure } from "../../hooks/use-router-state";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { TextField } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";
import { MoneyField } from "../../kit/money-field";
import { OrderBadge } from "../../portal/order-badge";
import { SecondStep } from "../../quotes/quote-parts";

type Billing = NonNullable<QuoteDetail["billing"]>;

function BillRow({ bill }: { bill: QuoteDetail["bills"][number] }): ReactNode {
  const number = bill.documents.find(({ kind }) => kind === "invoice")?.number;
  const kind = bill.isDeposit ? "deposit" : "invoice";
  return (
    <li className="flex items-center justify-between gap-3 py-3 first:pt-0 last:pb-0">
      <Link to={staffOrderPath(bill)} className="link font-semibold">
        {number ? `${number}${bill.isDeposit ? " (deposit)" : ""}` : `Open the draft ${kind}`}
      </Link>
      <div className="text-right">
        <p className="font-semibold tabular-nums">{formatMoney(bill.priceCents)}</p>
        <OrderBadge {...bill} />
      </div>
    </li>
  );
}

function BillingForms({ quote, billing }: { quote: QuoteDetail; billing: Billing }): ReactNode {
  const hidden = { replaces: billing.draftIds.join(",") };
  const hasDeposit = quote.standing === "part invoiced";
  const hasDraft = billing.draftIds.length > 0;
  const hasTax = quote.view.taxRows.length > 0;
  return (
    <div className="grid grid-cols-1 gap-3 border-t pt-4 first:border-t-0 first:pt-0">
      {hasDraft && <p className="text-muted">Either of these replaces the draft above.</p>}
      <Form intent="bill" hidden={hidden} className="grid justify-items-start gap-3">
        <Button size="sm" variant={hasDraft ? "secondary" : "primary"} busyLabel="Drafting...">
          {hasDeposit ? "Invoice the Rest" : "Invoice All of It"}
        </Button>
      </Form>
      <SecondStep
        label={hasDeposit ? "Invoice Another Deposit" : "Invoice a Deposit"}
        isOpen={useAnyFormFailure()?.formId === "deposit"}
      >
        <Form intent="deposit" hidden={hidden}>
          <TextField
            name="percent"
            label="Percentage of the Quote"
            inputMode="numeric"
            autoComplete="off"
          />
          <MoneyField
            name="amount"
            label={`Or an Amount${hasTax ? " Before Tax" : ""} (${currencySign()})`}
            hint={hasTax ? "It may move by a cent or so, to make the tax add up." : undefined}
          />
          <p className="text-muted">Any hours in the quote come with the last invoice.</p>
          <FormActions>
            <Button size="sm" busyLabel="Drafting...">
              Draft the Deposit
            </Button>
          </FormActions>
        </Form>
      </SecondStep>
    </div>
  );
}

function progressOf({ invoicedCents, totalCents }: QuoteDetail): string {
  const invoiced = `${formatMoney(invoicedCents)} of ${formatMoney(totalCents)} is invoiced`;
  if (invoicedCents <= totalCents) return `${invoiced}.`;
  return `${invoiced}: ${formatMoney(invoicedCents - totalCents)} more than was quoted.`;
}

/** Nothing, until the quote is accepted. */
export function BillingCard({ quote }: { quote: QuoteDetail }): ReactNode {
  const { bills, billing } = quote;
  if (!billing && bills.length === 0) return null;
  return (
    <Card title="Invoices" description={progressOf(quote)}>
      <div className="grid grid-cols-1 gap-4 text-sm">
        {bills.length > 0 && (
          <ul className="divide-y">
            {bills.map((bill) => (
              <BillRow key={bill.id} bill={bill} />
            ))}
          </ul>
        )}
        {billing && <BillingForms quote={quote} billing={billing} />}
      </div>
    </Card>
  );
}
