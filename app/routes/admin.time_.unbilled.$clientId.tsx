import { json, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { integerField, lineField, optional } from "~/domain/basics/fields";
import { formatHours } from "~/domain/basics/format";
import { clientHeading } from "~/domain/clients/file.server";
import { unbilledEntries, unbilledFor } from "~/domain/reports/work/unbilled-list.server";
import { coverUnbilled, previewSettlement, writeOffUnbilled } from "~/domain/work/settle.server";
import { ClientLink } from "~/ui/admin/sessions/client-link";
import { useStaffCan } from "~/ui/hooks/use-can";
import { Page } from "~/ui/kit/page";
import { InvoiceWorkDialog, InvoiceWorkLink } from "~/ui/work/invoice-dialog";
import { SettleDialog, SettleLinks } from "~/ui/work/settle-dialog";
import { UnbilledTable } from "~/ui/work/unbilled";
import { UnbilledTiles } from "~/ui/work/unbilled-clients";
import { invoiceWorkForm, loadInvoicing } from "~/web/pages/invoice-work.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { unbilledPath } from "~/web/shared/time-paths";
import { choiceParam, pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Unbilled Work");

const schema = z.object({
  entry: optional(lineField("Entry")),
  seenMinutes: integerField("Minutes", { min: 0, max: 10_000_000 }),
});

export const loader = guard("staff:sessions.read", async ({ actor, param, url }) => {
  const { id: clientId, name } = await clientHeading(actor, param("clientId"));
  if (clientId !== param("clientId")) throw redirect(unbilledPath(clientId));
  const way = choiceParam(url, "settle", ["cover", "writeOff"]);
  const entryId = url.searchParams.get("entry");
  return json({
    client: { id: clientId, name },
    unbilled: await unbilledFor(actor, clientId),
    entries: await unbilledEntries(actor, clientId, pageParam(url)),
    invoicing: await loadInvoicing(actor, url),
    settling: way
      ? { way, entryId, ...(await previewSettlement({ actor, clientId, entryId })) }
      : null,
  });
});

export const action = guard("staff:work.settle", (visit) => {
  const clientId = visit.param("clientId");
  const path = unbilledPath(clientId);
  return handleForms(visit, {
    cover: form(schema, async ({ entry: entryId, seenMinutes }, { actor }) => {
      const minutes = await coverUnbilled({ actor, clientId, entryId, seenMinutes });
      return redirectWithSuccess(path, `Covered ${formatHours(minutes)} from the client's hours`);
    }),
    invoice: invoiceWorkForm(clientId),
    writeOff: form(schema, async ({ entry: entryId, seenMinutes }, { actor }) => {
      await writeOffUnbilled({ actor, clientId, entryId, seenMinutes });
      return redirectWithSuccess(path, `Wrote off ${formatHours(seenMinutes)}`);
    }),
  });
});

export default function ClientsUnbilledWork(): ReactNode {
  const { client, unbilled, entries, settling, invoicing } = useLoaderData<typeof loader>();
  const canSettle = useStaffCan()("work.settle") && unbilled.minutes > 0;
  return (
    <Page
      title="Unbilled Work"
      description={<ClientLink client={client} />}
      back={{ to: unbilledPath(), label: "Unbilled" }}
      actions={
        canSettle && (
          <>
            <SettleLinks />
            <InvoiceWorkLink>Invoice</InvoiceWorkLink>
          </>
        )
      }
    >
      {unbilled.minutes > 0 && <UnbilledTiles unbilled={unbilled} />}
      <UnbilledTable
        list={entries}
        showsWorth={unbilled.worthCents !== null}
        actions={canSettle ? ({ id }) => <SettleLinks entryId={id} /> : undefined}
      />
      {settling && <SettleDialog clientId={client.id} {...settling} />}
      {invoicing && (
        <InvoiceWorkDialog
          {...invoicing}
          description="This makes a draft. Nothing is sent until you issue it."
        />
      )}
    </Page>
  );
}
