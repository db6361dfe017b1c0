import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { BookingPage } from "~/ui/scheduling/booking-page";
import { loadBooking, submitBooking } from "~/web/pages/booking.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Book a Session");

export const loader = guard("user:sessions.book", async (visit) => json(await loadBooking(visit)));

export const action = guard("user:sessions.book", (visit) => submitBooking(visit));

export default function BookSession(): ReactNode {
  return <BookingPage booking={useLoaderData<typeof loader>()} />;
}
