import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { amountText, currencySign } from "~/domain/basics/currency";
import { minutesField } from "~/domain/basics/duration";
import { lineField, moneyField, optional } from "~/domain/basics/fields";
import { editLot } from "~/domain/ledger/adjust-lot.server";
import { MAX_LOT_MINUTES, reasonField } from "~/domain/ledger/fields";
import { lotVersion } from "~/domain/ledger/lot";
import { lotForAdmin } from "~/domain/reports/hours/admin-list.server";
import { describeLot } from "~/ui/admin/hours/lot-card";
import { MinutesField } from "~/ui/admin/minutes-field";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { TextField } from "~/ui/kit/field";
import { Form } from "~/ui/kit/form";
import { MoneyField } from "~/ui/kit/money-field";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { HOURS_FAILURE, listPath } from "~/web/shared/session-management";

const RANGE = { min: 0, max: MAX_LOT_MINUTES };

const schema = z.object({
  version: lineField("Version"),
  usedMinutes: optional(minutesField("Used minutes", RANGE)).transform((minutes) => minutes ?? 0),
  totalMinutes: optional(minutesField("Total minutes", RANGE)).transform((minutes) => minutes ?? 0),
  price: optional(moneyField("Price")).transform((cents) => cents ?? 0),
  reason: reasonField,
});

export const loader = guard("staff:hours.adjust", async ({ actor, param }) =>
  json(await lotForAdmin(actor, param("lotId"))),
);

export const action = guard("staff:hours.adjust", (visit) =>
  handleForm(
    visit,
    schema,
    async ({ price, ...values }, { actor }) => {
      await editLot({ actor, lotId: visit.param("lotId"), ...values, priceCents: price });
      return redirectWithSuccess(
        listPath(visit.url, "hours"),
        "Purchased hours updated successfully",
      );
    },
    HOURS_FAILURE,
  ),
);

export default function EditHours(): ReactNode {
  const lot = useLoaderData<typeof loader>();
  const version = lotVersion(lot);
  return (
    <Dialog title="Edit Purchased Hours" description={describeLot(lot)}>
      <Form key={version} {...HOURS_FAILURE} hidden={{ version }} keepScroll>
        <div className="grid gap-4 sm:grid-cols-2">
          <MinutesField name="usedMinutes" label="Used Minutes" defaultValue={lot.usedMinutes} />
          <MinutesField
            name="totalMinutes"
            label="Total Minutes"
            hint={lot.reservedMinutes > 0 && `${lot.reservedMinutes} are reserved for sessions.`}
            defaultValue={lot.totalMinutes}
          />
        </div>
        <MoneyField
          name="price"
          label={`Price (${currencySign()})`}
          hint="What the hours are shown to be worth. Changing it moves no money."
          defaultValue={amountText(lot.priceCents)}
        />
        <TextField
          name="reason"
          label="Reason (optional)"
          hint="The client sees it on their statement."
        />
        <SaveActions />
      </Form>
    </Dialog>
  );
}
