/** The slot picker's loader and action, which the portal and the admin panel share. */
import { redirect, type TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { isAgency, type Principal } from "~/domain/access/principal";
import type { Viewer } from "~/domain/accounts/sign-ins.server";
import { dateAt, wallTime } from "~/domain/basics/days";
import { integerField, isTimeZone, lineField, optional } from "~/domain/basics/fields";
import { formatInstant } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import { timeZoneOptions } from "~/domain/basics/time-zones";
import { calendarDayField, clockField, instantField } from "~/domain/calendars/fields";
import { listClients } from "~/domain/clients/list.server";
import { type Attendee, resolveAttendee } from "~/domain/scheduling/attendees.server";
import type { BalanceQuery } from "~/domain/scheduling/balances.server";
import { bookSession, reserveSession, scheduleSession } from "~/domain/scheduling/book.server";
import { type Bookable, waitingSessions } from "~/domain/scheduling/bookable.server";
import {
  loadNewBooking,
  loadSessionBooking,
  type NewBooking,
  type SessionBooking,
} from "~/domain/scheduling/booking-page.server";
import { bookedWith } from "~/domain/scheduling/consultants.server";
import { reassignBooking } from "~/domain/scheduling/reassign.server";
import { settings } from "~/domain/settings/store.server";
import { form, handleForms } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithToast } from "../request/toast.server";
import type { FormFailure } from "../shared/messages";
import { pageParam, searchParam, withQuery } from "../shared/urls";

type BookingVisit = Visit<Viewer>;

export interface ZoneChoice {
  timeZone: string;
  zones: { value: string; label: string }[];
  /** True until the client has a zone of their own, so that their browser may suggest one. */
  detectsZone: boolean;
}

export interface BookingData extends ZoneChoice {
  page: SessionBooking | NewBooking;
  isAdmin: boolean;
  cancellationNoticeHours: number;
}

const slotSchema = z.object({
  startsAt: instantField("Choose a time"),
  shownStartsAt: z.union([z.literal("none").transform(() => null), instantField("")]).optional(),
  consultant: optional(lineField("Consultant")),
  personId: optional(lineField("Person")),
});

const reassignSchema = slotSchema
  .pick({ shownStartsAt: true })
  .extend({ calendarId: lineField("Consultant") });

const otherTimeSchema = slotSchema
  .omit({ startsAt: true })
  .extend({ date: calendarDayField("Date"), time: clockField("Time") });

const lengthSchema = z.object({ minutes: integerField("Length", { min: 1, max: 24 * 60 }) });

export function sessionParam(url: URL): string {
  return url.searchParams.get("session") ?? "";
}

export function chosenZone({ url }: Visit): string | null {
  const zone = url.searchParams.get("tz");
  return zone && isTimeZone(zone) ? zone : null;
}

async function balanceQuery(visit: BookingVisit): Promise<BalanceQuery & Attendee> {
  const { url, user, actor, testMode } = visit;
  const isAdmin = isAgency(actor);
  const test = url.searchParams.get("test");
  const attendee = isAdmin
    ? await resolveAttendee(actor, url.searchParams.get("client"))
    : { clientId: user.clientId, personId: null };
  return {
    ...attendee,
    service: url.searchParams.get("service"),
    isTest: test ? test === "1" : testMode && !isAdmin,
    acceptsEither: !test,
  };
}

/** Whom staff can book: the clients that match a search, or else the sessions without a time. */
export async function loadBookable({ actor, url }: BookingVisit): Promise<Paged<Bookable>> {
  const [search, page] = [searchParam(url), pageParam(url)];
  if (!search) return waitingSessions(actor, page);
  const clients = await listClients(actor, { search, page });
  const rows = clients.rows.map(({ id, name, email }) => ({ id, name, email, session: null }));
  return { ...clients, rows };
}

export async function loadBooking(visit: BookingVisit): Promise<BookingData> {
  const { actor, user } = visit;
  const isAdmin = isAgency(actor);
  const { session, minutes, month, day, consultant } = Object.fromEntries(visit.url.searchParams);
  const timeZone = chosenZone(visit) ?? visit.timeZone;
  const view = { actor, timeZone, month, day, consultant };
  const page = session
    ? await loadSessionBooking(view, session)
    : await loadNewBooking(view, { ...(await balanceQuery(visit)), minutes: Number(minutes) });
  return {
    page,
    isAdmin,
    timeZone,
    zones: page.picker ? timeZoneOptions(timeZone) : [],
    detectsZone: !isAdmin && !user.timeZone && !visit.url.searchParams.has("tz"),
    cancellationNoticeHours: settings().scheduling.cancellationNoticeHours,
  };
}

async function book(
  visit: BookingVisit,
  actor: Principal,
  { startsAt, shownStartsAt, consultant, personId }: z.infer<typeof slotSchema>,
): Promise<TypedResponse<never>> {
  const { session, minutes, consultant: inAddress } = Object.fromEntries(visit.url.searchParams);
  const choice = {
    actor,
    startsAt,
    personId,
    consultant: consultant ?? inAddress,
    timeZone: chosenZone(visit),
  };
  async function bookNew(): Promise<string> {
    const query = await balanceQuery(visit);
    const chosen = { ...choice, personId: personId ?? query.personId };
    return bookSession({ ...query, ...chosen, minutes: Number(minutes) });
  }
  const sessionId = session || (await bookNew());
  const outcome = session
    ? await scheduleSession({ ...choice, sessionId, shownStartsAt })
    : "booked";
  const when = formatInstant(startsAt, choice.timeZone ?? visit.timeZone);
  const name = await bookedWith(actor, sessionId);

  const next = isAgency(actor)
    ? withQuery("/admin/calendar", { day: dateAt(startsAt, visit.timeZone) })
    : "/consultant/sessions";
  return redirectWithToast(next, {
    title: outcome === "moved" ? "Session Moved" : "Session Booked",
    description: name ? `${when} with ${name}` : when,
  });
}

export function submitBooking(visit: BookingVisit): Promise<TypedResponse<FormFailure>> {
  return handleForms(visit, {
    slot: form(slotSchema, (values, { actor }) => book(visit, actor, values)),
    "other-time": form(otherTimeSchema, ({ date, time, ...values }, { actor }) => {
      const startsAt = wallTime(date, time, chosenZone(visit) ?? visit.timeZone);
      return book(visit, actor, { ...values, startsAt });
    }),
    reassign: form(reassignSchema, async (values, { actor }) => {
      const name = await reassignBooking({ actor, sessionId: sessionParam(visit.url), ...values });
      const day = values.shownStartsAt && dateAt(values.shownStartsAt, visit.timeZone);
      return redirectWithToast(withQuery("/admin/calendar", { day }), {
        title: "Session Reassigned",
        description: `It is now with ${name}.`,
      });
    }),
    reserve: form(lengthSchema, async ({ minutes }, { actor }) => {
      const balance = await balanceQuery(visit);
      const session = await reserveSession({ actor, ...balance, minutes });
      return redirect(withQuery(visit.url.pathname, { session }), 303);
    }),
  });
}
