import type { ReactNode } from "react";
import type { Review } from "~/domain/invoice-editor/review.server";
import { invoiceEditorPath } from "~/domain/orders/paths";
import { Button, ButtonLink } from "../../kit/button";
import { Card } from "../../kit/card";
import { Checkbox } from "../../kit/field";
import { Form } from "../../kit/form";

export function Addresses({ addresses }: { addresses: string[] }): ReactNode {
  if (addresses.length === 0) return null;
  return (
    <div>
      <p className="text-muted">The PDF and a link to it go to</p>
      <ul className="font-medium wrap-anywhere">
        {addresses.map((address) => (
          <li key={address}>{address}</li>
        ))}
      </ul>
    </div>
  );
}

export function IssueCard({ review }: { review: Review }): ReactNode {
  const { orderId, recipients, opensHours, excess, shown } = review;
  return (
    <Card title="Issue and Send" className="text-sm xl:sticky xl:top-6">
      <Form hidden={{ shown }}>
        <p>
          <b className="font-semibold">This cannot be undone.</b> The invoice gets its number, and
          after that only a credit note can correct it.
        </p>
        {opensHours !== null && (
          <p>
            {opensHours
              ? "This client has payment terms, so the hours open at once."
              : "The hours open once it is paid in full."}
          </p>
        )}
        <Addresses addresses={recipients} />
        {excess && (
          <Checkbox
            name="mayExceedQuote"
            label="Invoice more than was quoted"
            hint="Tick this once your client has agreed."
          />
        )}
        <Button busyLabel="Issuing...">Issue and Send</Button>
        <ButtonLink to={invoiceEditorPath(orderId)} variant="secondary">
          Keep Editing
        </ButtonLink>
      </Form>
    </Card>
  );
}
