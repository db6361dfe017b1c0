import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { optional } from "~/domain/basics/fields";
import { formatDate } from "~/domain/basics/format";
import { dateField } from "~/domain/basics/typed-date";
import { looseEnds } from "~/domain/reports/month-end/loose-ends.server";
import { parseReportPeriod } from "~/domain/reports/month-end/period.server";
import { closeBooksThrough } from "~/domain/settings-page/close-books.server";
import { isClosed } from "~/domain/settings/books.server";
import { settings } from "~/domain/settings/store.server";
import { LooseEnds } from "~/ui/admin/reports/close-books";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { EditForm } from "~/ui/kit/edit-form";
import { TextField } from "~/ui/kit/field";
import { onlyEdits } from "~/web/request/edits.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const schema = z.object({ closedThrough: optional(dateField("Closed through")) });

export const loader = guard("staff:site.manage", async ({ actor }) => {
  const { to: through } = parseReportPeriod({ from: "", to: "" });
  const open = isClosed(through) ? [] : await looseEnds(actor, through);
  return json({ closedThrough: settings().books.closedThrough, through, looseEnds: open });
});

export const action = guard("staff:site.manage", (visit) =>
  handleForm(
    visit,
    onlyEdits(schema, () => ({ closedThrough: settings().books.closedThrough })),
    async ({ closedThrough }, { actor }) => {
      await closeBooksThrough(actor, closedThrough);
      const outcome = closedThrough ? `closed through ${formatDate(closedThrough)}` : "open";
      return redirectWithSuccess("/admin/settings", `The books are ${outcome}.`);
    },
  ),
);

export default function CloseBooks(): ReactNode {
  const { closedThrough, ...open } = useLoaderData<typeof loader>();
  return (
    <Dialog
      title="Close the Books"
      description="No work or payment dated on or before this day can be added or changed."
    >
      <EditForm saved={{ closedThrough }}>
        <TextField
          name="closedThrough"
          label="Closed Through"
          type="date"
          hint="An earlier day, or none, opens them again. The audit log records each change."
        />
        <LooseEnds {...open} />
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}
