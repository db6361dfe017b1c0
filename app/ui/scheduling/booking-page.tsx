import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatInstant } from "~/domain/basics/format";
import type { NewBooking, SessionBooking } from "~/domain/scheduling/booking-page.server";
import type { BookingData } from "~/web/pages/booking.server";
import { useStaffCan } from "../hooks/use-can";
import { useServiceName } from "../hooks/use-services";
import { ButtonLink } from "../kit/button";
import { EmptyState } from "../kit/empty-state";
import { Notice } from "../kit/notice";
import { Page } from "../kit/page";
import { BuyLink } from "../portal/buy-link";
import { CalendlyCard } from "./calendly-card";
import { LengthCard } from "./length-card";
import { ReassignCard } from "./parties";
import { SlotPicker } from "./slot-picker";
import { useQueryLink } from "./use-query-link";

const CLIENT_BACK = { to: "/consultant/sessions", label: "Sessions" };
const ADMIN_BACK = { to: "/admin/calendar", label: "Calendar" };

function SessionPage({ booking, page }: { booking: BookingData; page: SessionBooking }): ReactNode {
  const serviceName = useServiceName();
  const { session, picker, calendlyLink } = page;
  const { isAdmin, timeZone } = booking;
  const about = [serviceName(session.service), formatCount(session.minutes, "minute")];
  const bookedFor = session.status === "scheduled" && session.startsAt;
  return (
    <Page
      title={bookedFor ? "Move Session" : "Schedule Call"}
      description={(isAdmin ? [session.client, ...about] : about).join(" · ")}
      back={isAdmin ? ADMIN_BACK : CLIENT_BACK}
    >
      {bookedFor && (
        <Notice tone="green">
          Booked for {formatInstant(bookedFor, timeZone)}
          {session.consultant && ` with ${session.consultant}`}.
        </Notice>
      )}
      <ReassignCard page={page} />
      {picker && <SlotPicker booking={booking} picker={picker} />}
      {calendlyLink && <CalendlyCard link={calendlyLink} />}
      {!picker && !calendlyLink && (
        <Notice tone="yellow">
          {session.objection ?? "To move this session, use the link in your email from Calendly."}
        </Notice>
      )}
    </Page>
  );
}

function NoBalance({ isAdmin, clientId }: { isAdmin: boolean; clientId: string }): ReactNode {
  const linkWith = useQueryLink();
  const canGrant = useStaffCan()("hours.adjust");
  const action = isAdmin ? (
    canGrant && (
      <ButtonLink to={`/admin/sessions/grant${linkWith({ client: clientId })}`}>
        Grant Hours
      </ButtonLink>
    )
  ) : (
    <BuyLink to="/consultant/quick-order">Buy Time</BuyLink>
  );
  return (
    <EmptyState icon={Hourglass} title="No time available" action={action}>
      Sessions are booked out of a balance of hours.
      {isAdmin && !canGrant && " The client can buy some, or an owner can grant them."}
    </EmptyState>
  );
}

function NewSessionPage({ booking, page }: { booking: BookingData; page: NewBooking }): ReactNode {
  const { isAdmin } = booking;
  const hasBalance = page.balances.length > 0;
  return (
    <Page
      title="Book a Session"
      description={isAdmin ? `For ${page.client}` : "Choose a length, then a time."}
      back={isAdmin ? ADMIN_BACK : CLIENT_BACK}
    >
      {hasBalance && !page.chosen && (
        <Notice tone="yellow">That service has no time left. Choose another balance.</Notice>
      )}
      {hasBalance ? (
        <LengthCard page={page} />
      ) : (
        <NoBalance isAdmin={isAdmin} clientId={page.clientId} />
      )}
      {page.picker && <SlotPicker booking={booking} picker={page.picker} />}
    </Page>
  );
}

export function BookingPage({ booking }: { booking: BookingData }): ReactNode {
  const { page } = booking;
  if (page.kind === "session") return <SessionPage booking={booking} page={page} />;
  return <NewSessionPage booking={booking} page={page} />;
}
