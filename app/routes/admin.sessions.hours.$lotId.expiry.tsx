import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { setLotExpiry } from "~/domain/ledger/expiry.server";
import { expiryField } from "~/domain/ledger/fields";
import { EXPIRY_WARNING_DAYS } from "~/domain/ledger/lot";
import { lotForAdmin } from "~/domain/reports/hours/admin-list.server";
import { describeLot } from "~/ui/admin/hours/lot-card";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { TextField } from "~/ui/kit/field";
import { Form } from "~/ui/kit/form";
import { Notice } from "~/ui/kit/notice";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { HOURS_FAILURE, listPath } from "~/web/shared/session-management";

export const loader = guard("staff:hours.adjust", async ({ actor, param }) =>
  json(await lotForAdmin(actor, param("lotId"))),
);

export const action = guard("staff:hours.adjust", (visit) =>
  handleForm(
    visit,
    z.object({ expiresOn: expiryField }),
    async ({ expiresOn }, { actor }) => {
      await setLotExpiry({ actor, lotId: visit.param("lotId"), expiresOn });
      return redirectWithSuccess(
        listPath(visit.url, "hours"),
        "Purchased hours updated successfully",
      );
    },
    HOURS_FAILURE,
  ),
);

export default function SetExpiry(): ReactNode {
  const lot = useLoaderData<typeof loader>();
  return (
    <Dialog title="Set Expiry" description={describeLot(lot)} size="sm">
      <Form {...HOURS_FAILURE} keepScroll>
        {lot.status === "expired" && (
          <Notice>A later date, or none, brings back the minutes that expired.</Notice>
        )}
        <TextField
          name="expiresOn"
          type="date"
          label="Expiry Date"
          hint={`Unbooked minutes lapse at the end of this day, and the client is warned ${EXPIRY_WARNING_DAYS} days before. Leave it empty for hours that never expire.`}
          defaultValue={lot.expiresOn ?? ""}
        />
        <SaveActions />
      </Form>
    </Dialog>
  );
}
