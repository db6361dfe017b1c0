/** What an event keeps of its moment. Figures and ids only, never what somebody typed. */
import type { Interval } from "../basics/interval";

/** Instants are ISO. */
export type BookingTimes = {
  startsAt: string;
  endsAt: string;
  /** Null unless it was moved. */
  previousStartsAt: string | null;
};

export function bookingTimes({ startsAt, endsAt }: Interval, previous?: Date | null): BookingTimes {
  return {
    startsAt: startsAt.toISOString(),
    endsAt: endsAt.toISOString(),
    previousStartsAt: previous?.toISOString() ?? null,
  };
}

/** Of a session that was given a time, or that was cancelled while it had one. */
export type SessionDetails = BookingTimes & { service: string; isTest: boolean };

export type IntroCallDetails = BookingTimes & { callId: string };

export type BalanceDetails = {
  service: string;
  minutesLeft: number;
  markMinutes: number;
  /** The date that its minutes reached, if that is what lowered it. */
  expiredAt?: string;
};

export type ReplyDetails = { isStaffReply: boolean };

export type EventDetails = SessionDetails | IntroCallDetails | BalanceDetails | ReplyDetails;
