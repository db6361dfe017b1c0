import type { TypedResponse } from "@remix-run/node";
import { can } from "~/domain/access/permissions";
import type { Principal } from "~/domain/access/principal";
import { formatCount } from "~/domain/basics/format";
import { invoiceUnbilledWork, invoiceWorkSchema } from "~/domain/receivables/invoice-work.server";
import { businessDate } from "~/domain/settings/books.server";
import { hasProjects } from "~/domain/work/projects.server";
import { form, type FormHandler } from "../request/forms.server";
import { redirectWithSuccess } from "../request/toast.server";

/** For one client, or for all. One draft opens in the editor, and several in their list. */
export function invoiceWorkForm(clientId?: string): FormHandler<TypedResponse<never>> {
  return form(invoiceWorkSchema, async (choice, { actor }) => {
    const { orderIds, problems, leftSome } = await invoiceUnbilledWork({
      actor,
      clientId,
      ...choice,
    });
    const outcome = [
      `Made ${formatCount(orderIds.length, "draft")} to review. Nothing has been sent.`,
      leftSome && "Some work up to that day is still unbilled.",
      ...problems,
    ];
    const path =
      orderIds.length === 1 ? `/admin/invoices/${orderIds[0]}` : "/admin/payments?status=draft";
    return redirectWithSuccess(path, outcome.filter(Boolean).join(" "));
  });
}

export interface Invoicing {
  today: string;
  /** Without any project, the lines can only be by service. */
  asksGrouping: boolean;
}

/** What the dialog starts from, if the address opens it. */
export async function loadInvoicing(actor: Principal, url: URL): Promise<Invoicing | null> {
  if (url.searchParams.get("settle") !== "invoice" || !can(actor, "payments.manage")) return null;
  return { today: businessDate(), asksGrouping: await hasProjects() };
}
