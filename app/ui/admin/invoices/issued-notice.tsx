import type { ReactNode } from "react";
import { adminOrderPath, invoiceEditorPath } from "~/domain/orders/paths";
import { withQuery } from "~/web/shared/urls";
import { ButtonLink } from "../../kit/button";
import { Notice } from "../../kit/notice";
import { Page } from "../../kit/page";

/** Stands in for the editor, for whoever comes back to a draft that has been issued. */
export function IssuedNotice({ orderId }: { orderId: string }): ReactNode {
  return (
    <Page title="Invoice Issued" back={{ to: "/admin/payments", label: "Payments" }}>
      <Notice>
        This invoice has been issued, so it cannot be changed. Correct it with a credit note, or
        start a new one from it.
      </Notice>
      <div className="flex flex-wrap gap-3">
        <ButtonLink to={adminOrderPath(orderId)}>View Invoice</ButtonLink>
        <ButtonLink to={withQuery(invoiceEditorPath(), { from: orderId })} variant="secondary">
          Duplicate
        </ButtonLink>
      </div>
    </Page>
  );
}
