import { useLocation } from "@remix-run/react";
import {
  CalendarPlus,
  FilePlus,
  FileSignature,
  Gift,
  LifeBuoy,
  NotebookPen,
  Repeat,
} from "lucide-react";
import type { ReactNode } from "react";
import { invoiceEditorPath } from "~/domain/orders/paths";
import { quotePath } from "~/domain/quotes/quote";
import { RETAINERS_PATH } from "~/domain/retainers/standing";
import { pathOf, withQuery } from "~/web/shared/urls";
import { useStaffCan } from "../../hooks/use-can";
import { ButtonLink } from "../../kit/button";
import { DialogLink } from "../../kit/dialog";
import { TrackTimeButton } from "../../work/timer-control";

/** The day's work for one client. Each button shows only to the roles that may use it. */
export function ClientActions({ clientId: client }: { clientId: string }): ReactNode {
  const can = useStaffCan();
  const back = pathOf(useLocation());
  return (
    <div className="grid grid-cols-2 gap-2 empty:hidden sm:flex sm:flex-wrap">
      {can("sessions.book") && (
        <ButtonLink to={withQuery("/admin/calendar/book", { client })} size="sm">
          <CalendarPlus /> Book a Session
        </ButtonLink>
      )}
      {can("work.log") && <TrackTimeButton from={{ client }} />}
      {can("work.log") && (
        <ButtonLink
          to={withQuery("/admin/time/new", { client, back })}
          size="sm"
          variant="secondary"
        >
          <NotebookPen /> Add Work
        </ButtonLink>
      )}
      {can("hours.adjust") && (
        <ButtonLink
          to={withQuery("/admin/sessions/grant", { client, back })}
          size="sm"
          variant="secondary"
        >
          <Gift /> Grant Hours
        </ButtonLink>
      )}
      {can("payments.manage") && (
        <ButtonLink to={withQuery(quotePath(), { client })} size="sm" variant="secondary">
          <FileSignature /> New Quote
        </ButtonLink>
      )}
      {can("payments.manage") && (
        <ButtonLink to={withQuery(invoiceEditorPath(), { client })} size="sm" variant="secondary">
          <FilePlus /> New Invoice
        </ButtonLink>
      )}
      {can("payments.manage") && (
        <ButtonLink
          to={withQuery(`${RETAINERS_PATH}/new`, { client, back })}
          size="sm"
          variant="secondary"
        >
          <Repeat /> New Retainer
        </ButtonLink>
      )}
      {can("tickets.handle") && (
        <DialogLink to="ticket">
          <LifeBuoy /> Open a Ticket
        </DialogLink>
      )}
    </div>
  );
}
