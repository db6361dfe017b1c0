import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { creditField, type ShownLine } from "~/domain/orders/account";
import { timeAtStake } from "~/domain/payments/details.server";
import { EffectOnTime } from "~/ui/admin/payments/effect-on-time";
import { NothingToDo } from "~/ui/admin/payments/nothing-to-do";
import { useOrder } from "~/ui/admin/payments/use-order";
import { useSeen } from "~/ui/hooks/use-seen";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { TextField } from "~/ui/kit/field";
import { Form, FormActions } from "~/ui/kit/form";
import { MoneyField } from "~/ui/kit/money-field";
import { handleCredit } from "~/web/pages/credit-note.server";
import { guard } from "~/web/request/gate.server";

export const loader = guard("staff:payments.manage", async ({ actor, param }) =>
  json({ time: await timeAtStake(actor, param("orderId")) }),
);

export const action = guard("staff:payments.manage", handleCredit);

function LineAmount({ line, index }: { line: ShownLine; index: number }): ReactNode {
  const { description, leftCents, tax } = line;
  if (leftCents === 0) return null;
  const most = formatMoney(Math.abs(leftCents));
  const limit = leftCents < 0 ? `Take back up to ${most} of this discount` : `Credit up to ${most}`;
  return (
    <MoneyField
      name={creditField(index)}
      label={
        <span className="line-clamp-2 wrap-anywhere">
          {index + 1}. {description}
        </span>
      }
      hint={tax ? `${limit}, before tax` : limit}
    />
  );
}

export default function CreditNote(): ReactNode {
  const { time } = useLoaderData<typeof loader>();
  const { account, priceCents, outstandingCents, obstacleToCredit } = useOrder();
  const seenCents = useSeen(outstandingCents);
  if (obstacleToCredit) return <NothingToDo title="Credit Note">{obstacleToCredit}</NothingToDo>;
  return (
    <Dialog title="Credit Note" description="It is sent to the client, and cannot be undone.">
      <Form failureText="Failed to issue the credit note" hidden={{ seenCents }}>
        {account.lines.map((line, index) => (
          <LineAmount key={line.id} line={line} index={index} />
        ))}
        <TextField name="note" label="Reason (optional)" hint="Printed on the credit note." />
        {account.paidCents > account.refundedCents && (
          <p className="text-sm">
            No money moves yet. Whatever you credit beyond what is outstanding becomes due back, for
            you to refund.
          </p>
        )}
        <EffectOnTime time={time} change="credit">
          Crediting a line of hours takes the same share of its minutes from the balance.
        </EffectOnTime>
        <FormActions>
          <Button name="intent" value="lines" variant="danger">
            Credit These Amounts
          </Button>
          <Button name="intent" value="all" variant="secondary">
            Credit All {formatMoney(priceCents - account.creditedCents)}
          </Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}
