import type { ConsultingSession } from "~/platform/db/client.server";
import type { Interval } from "../basics/interval";
import { bookingTimes, type SessionDetails } from "../events/details";

export function bookingDetails(
  booking: ConsultingSession & Interval,
  previousStartsAt?: Date | null,
): SessionDetails {
  const { service, isTest } = booking;
  return { ...bookingTimes(booking, previousStartsAt), service, isTest };
}
