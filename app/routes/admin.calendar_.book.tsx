import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { BookableList } from "~/ui/admin/calendar/bookable-list";
import { BookingPage } from "~/ui/scheduling/booking-page";
import { loadBookable, loadBooking, submitBooking } from "~/web/pages/booking.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Scheduler");

export const loader = guard("staff:sessions.book", async (visit) => {
  const { url } = visit;
  const hasSubject = url.searchParams.get("session") || url.searchParams.get("client");
  return json(
    hasSubject ? { booking: await loadBooking(visit) } : { list: await loadBookable(visit) },
  );
});

export const action = guard("staff:sessions.book", (visit) => submitBooking(visit));

export default function Scheduler(): ReactNode {
  const data = useLoaderData<typeof loader>();
  return "booking" in data ? (
    <BookingPage booking={data.booking} />
  ) : (
    <BookableList list={data.list} />
  );
}
