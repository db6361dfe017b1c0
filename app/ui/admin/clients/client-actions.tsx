import { useLocation } from "@remix-run/react";
import { CalendarPlus, Gift, LifeBuoy, NotebookPen } from "lucide-react";
import type { ReactNode } from "react";
import { pathOf, withQuery } from "~/web/shared/urls";
import { useStaffCan } from "../../hooks/use-can";
import { ButtonLink } from "../../kit/button";
import { DialogLink } from "../../kit/dialog";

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
      {can("sessions.run") && (
        <ButtonLink
          to={withQuery("/admin/sessions/log", { client, back })}
          size="sm"
          variant="secondary"
        >
          <NotebookPen /> Log Work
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
      {can("tickets.handle") && (
        <DialogLink to="ticket">
          <LifeBuoy /> Open a Ticket
        </DialogLink>
      )}
    </div>
  );
}
