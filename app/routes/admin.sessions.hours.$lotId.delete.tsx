import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { formatHours } from "~/domain/basics/format";
import { lotForAdmin } from "~/domain/reports/hours/admin-list.server";
import { deleteLot } from "~/domain/sessions/void-lot.server";
import { describeLot } from "~/ui/admin/hours/lot-card";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { Notice } from "~/ui/kit/notice";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { listPath } from "~/web/shared/session-management";

const FAILURE = { failureText: "Failed to delete purchased hours" };

export const loader = guard("staff:hours.adjust", async ({ actor, param }) =>
  json(await lotForAdmin(actor, param("lotId"))),
);

export const action = guard("staff:hours.adjust", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      await deleteLot({ actor, lotId: visit.param("lotId") });
      return redirectWithSuccess(
        listPath(visit.url, "hours"),
        "Purchased hours deleted successfully",
      );
    },
    FAILURE,
  ),
);

export default function DeleteHours(): ReactNode {
  const lot = useLoaderData<typeof loader>();
  return (
    <ConfirmDialog
      {...FAILURE}
      title="Delete Hours"
      question="Are you sure you want to delete this hours package? This action cannot be undone."
      confirmLabel="Delete Hours"
      busyLabel="Deleting..."
    >
      <Notice tone="yellow" title={describeLot(lot)}>
        The client loses {formatHours(lot.totalMinutes - lot.usedMinutes)}, and no money is
        refunded.
        {lot.reservedMinutes > 0 && " Sessions that hold these minutes are cancelled."}
      </Notice>
    </ConfirmDialog>
  );
}
