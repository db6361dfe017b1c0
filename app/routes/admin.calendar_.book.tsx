import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { listBookable } from "~/domain/scheduling/bookable.server";
import { BookableList } from "~/ui/admin/calendar/bookable-list";
import { BookingPage } from "~/ui/scheduling/booking-page";
import { loadBooking, submitBooking } from "~/web/pages/booking.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam, searchParam } from "~/web/shared/urls";

export const meta = privateMeta("Scheduler");

export const loader = guard("admin", async (visit) => {
  const { url } = visit;
  const hasSubject = url.searchParams.get("session") || url.searchParams.get("client");
  return json(
    hasSubject
      ? { booking: await loadBooking({ ...visit, isAdmin: true }) }
      : { list: await listBookable(searchParam(url), pageParam(url)) },
  );
});

export const action = guard("admin", (visit) => submitBooking({ ...visit, isAdmin: true }));

export default function Scheduler(): ReactNode {
  const data = useLoaderData<typeof loader>();
  return "booking" in data ? (
    <BookingPage booking={data.booking} />
  ) : (
    <BookableList list={data.list} />
  );
}
