import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import { adminOrderPath } from "~/domain/orders/paths";
import { writeOff } from "~/domain/payments/credit-note.server";
import { timeAtStake } from "~/domain/payments/details.server";
import { minutesOpenedByWriteOff } from "~/domain/receivables/credit.server";
import { EffectOnTime } from "~/ui/admin/payments/effect-on-time";
import { NothingToDo } from "~/ui/admin/payments/nothing-to-do";
import { useOrder } from "~/ui/admin/payments/use-order";
import { useSeen } from "~/ui/hooks/use-seen";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { TextField } from "~/ui/kit/field";
import { Notice } from "~/ui/kit/notice";
import { agreementOf } from "~/web/pages/admin-payments.server";
import { wholeCreditSchema } from "~/web/pages/credit-note.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const FAILURE = "Failed to write off the invoice";

export const loader = guard("staff:payments.manage", async ({ actor, param }) =>
  json({
    time: await timeAtStake(actor, param("orderId")),
    opened: await minutesOpenedByWriteOff(actor, param("orderId")),
  }),
);

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(
    visit,
    wholeCreditSchema,
    async ({ note, seenCents, ...values }, { actor }) => {
      const orderId = visit.param("orderId");
      const number = await writeOff({
        actor,
        orderId,
        note,
        seenCents,
        mayCancel: agreementOf(visit, values),
      });
      return redirectWithSuccess(
        adminOrderPath(orderId),
        `Written off with credit note ${number}.`,
      );
    },
    { failureText: FAILURE },
  ),
);

export default function WriteOff(): ReactNode {
  const { time, opened } = useLoaderData<typeof loader>();
  const { outstandingCents } = useOrder();
  const seenCents = useSeen(outstandingCents);
  if (outstandingCents <= 0)
    return <NothingToDo title="Write Off">Nothing is outstanding on this order.</NothingToDo>;
  return (
    <ConfirmDialog
      failureText={FAILURE}
      title="Write Off"
      question={`Give up on the ${formatMoney(outstandingCents)} that is outstanding? A credit note closes the invoice, and its work is not billed again. This cannot be undone.`}
      confirmLabel="Write Off"
      busyLabel="Writing off..."
    >
      <input type="hidden" name="seenCents" value={seenCents} />
      <TextField
        name="note"
        label="Reason (optional)"
        hint="Printed on the credit note, which the client can see."
      />
      {opened > 0 && (
        <Notice tone="orange">
          The client gets the {formatHours(opened)} that they have paid for, and is mailed the
          credit note.
        </Notice>
      )}
      <EffectOnTime time={opened > 0 ? null : time} change="write-off">
        The same share of the minutes leaves the balance.
      </EffectOnTime>
    </ConfirmDialog>
  );
}
