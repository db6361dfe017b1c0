import type { ReactNode } from "react";
import { Card } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { Checkbox } from "../../kit/field";

export function InvoicesCard({ hasStripe }: { hasStripe: boolean }): ReactNode {
  return (
    <Card
      id="invoices"
      title="Invoices"
      description="Where their numbers start, and when an unpaid one is mailed again."
    >
      <Checkbox
        name="offerInvoice"
        label="Offer Invoices Beside Stripe"
        hint={
          hasStripe
            ? "A buyer may choose an invoice, and gets the time once you mark it paid."
            : "Stripe is not set up, so for now every order is invoiced."
        }
      />
      <DialogLink to="invoices" className="mt-5">
        Numbers and Reminders
      </DialogLink>
    </Card>
  );
}
