import { type ConsultingSession, db, type SessionStatus } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { scopeWithin } from "../access/scope";
import { readClientLabel } from "../accounts/clients.server";
import { dateAt } from "../basics/days";
import { fullName } from "../basics/format";
import {
  asOption,
  type CalendarOption,
  managesCalendar,
  type StaffCalendar,
} from "../calendars/calendar.server";
import { soldSessionLengths } from "../catalog/store.server";
import { ANYONE, sessionLengths } from "../sessions/booking-rules";
import type { CancelOutcome } from "../sessions/cancel-outcome";
import { cancelOutcome } from "../sessions/cancel-outcome.server";
import { settings } from "../settings/store.server";
import { findBooking, objectionToChange } from "./access.server";
import { attendeesOf } from "./attendees.server";
import { type BalanceChoice, type BalanceQuery, chooseBalance } from "./balances.server";
import { calendlyLinkFor } from "./calendly/offer.server";
import { bookedWith, calendarsMeant, candidatesFor } from "./consultants.server";
import type { MonthQuery } from "./month-view";
import { loadPicker, type Picker } from "./picker.server";
import { reassignOptions } from "./reassign.server";

export interface BookedSession {
  id: string;
  client: string;
  /** Null on a site of one. */
  consultant: string | null;
  service: string;
  minutes: number;
  status: SessionStatus;
  ifCancelled: CancelOutcome;
  startsAt: string | null;
  /** Why it cannot be changed by this viewer. */
  objection: string | null;
}

/** With whom, and for whom. A list is empty where there is no choice to make. */
export interface Parties {
  consultants: CalendarOption[];
  /** A calendar's id or `ANYONE`. Null where the question is not asked. */
  consultant: string | null;
  /** Whether the viewer may book outside the chosen calendar's free slots. */
  overrides: boolean;
  people: { value: string; label: string }[];
  personId: string | null;
}

const NO_PARTIES: Parties = {
  consultants: [],
  consultant: null,
  overrides: false,
  people: [],
  personId: null,
};

export interface SessionBooking {
  parties: Parties;
  /** To whom an owner can give it. */
  successors: CalendarOption[];
  kind: "session";
  session: BookedSession;
  picker: Picker | null;
  calendlyLink: string | null;
}

export interface NewBooking extends BalanceChoice {
  kind: "new";
  parties: Parties;
  clientId: string;
  client: string;
  lengths: number[];
  minutes: number | null;
  usesCalendly: boolean;
  picker: Picker | null;
}

type View = MonthQuery & { actor: Principal; timeZone: string; consultant?: string };

export async function summariseSession(actor: Principal, id: string): Promise<BookedSession> {
  const session = await findBooking(db, actor, id);
  return {
    id,
    client: (await readClientLabel(db, session.clientId)).name,
    consultant: await bookedWith(actor, id),
    service: session.service,
    minutes: session.minutes,
    status: session.status,
    ifCancelled: await cancelOutcome(db, session),
    startsAt: session.startsAt?.toISOString() ?? null,
    objection: objectionToChange(session, actor),
  };
}

/** Admins always have the built-in picker. */
function usesCalendly({ actor }: View): boolean {
  return settings().calendly.enabled && !isAgency(actor);
}

type Subject = Pick<ConsultingSession, "clientId" | "service" | "calendarId" | "personId">;

async function loadParties(
  { actor, consultant: asked }: View,
  subject: Subject,
): Promise<{ parties: Parties; calendars: StaffCalendar[] }> {
  const candidates = await candidatesFor(db, { ...subject, actor });
  const { named, current, usual } = candidates;
  const isOnOffer = asked && calendarsMeant(candidates, asked).length > 0;
  const choice = isOnOffer ? asked : ((current ?? usual)?.id ?? ANYONE);
  const calendars = calendarsMeant(candidates, choice);
  const asksConsultant = named.length > 1;
  const people =
    isAgency(actor) && !subject.calendarId ? await attendeesOf(db, subject.clientId) : [];
  const parties = {
    consultants: asksConsultant ? [{ value: ANYONE, label: "Anyone" }, ...named.map(asOption)] : [],
    consultant: asksConsultant ? choice : null,
    overrides: calendars.some((calendar) => managesCalendar(actor, calendar)),
    people:
      people.length > 1
        ? people.map((person) => ({
            value: person.id,
            label: `${fullName(person)} (${person.email})`,
          }))
        : [],
    personId: people.length > 1 ? subject.personId : null,
  };
  return { parties, calendars };
}

/** The page that picks or moves the time of a session that exists. */
export async function loadSessionBooking(view: View, sessionId: string): Promise<SessionBooking> {
  const session = await summariseSession(view.actor, sessionId);
  const page: SessionBooking = {
    kind: "session",
    session,
    parties: NO_PARTIES,
    successors: [],
    picker: null,
    calendlyLink: null,
  };
  if (session.objection) return page;
  const booking = await findBooking(db, view.actor, sessionId);
  if (usesCalendly(view)) return { ...page, calendlyLink: await calendlyLinkFor(booking) };

  const { parties, calendars } = await loadParties(view, booking);
  const { minutes, startsAt } = session;
  // A move starts from the day that the session has.
  const day = view.day ?? (startsAt && dateAt(new Date(startsAt), view.timeZone));
  return {
    ...page,
    parties,
    successors: await reassignOptions(view.actor, booking),
    picker: await loadPicker({ ...view, day, sessionId, minutes, calendars }),
  };
}

/** The page that books a new session out of a balance: a length, then a time. */
export async function loadNewBooking(
  view: View,
  query: BalanceQuery & { minutes: number; personId?: string | null },
): Promise<NewBooking> {
  const { clientId } = scopeWithin(view.actor, "sessions.book", query.clientId);
  const { name: client } = await readClientLabel(db, clientId);
  const { balances, chosen } = await chooseBalance(db, query);
  const { maxLengthMinutes } = settings().sessions;
  const lengths = sessionLengths(
    chosen?.availableMinutes ?? 0,
    maxLengthMinutes,
    soldSessionLengths(),
  );
  const minutes = lengths.includes(query.minutes) ? query.minutes : null;
  const page = {
    kind: "new",
    clientId,
    client,
    balances,
    chosen,
    lengths,
    minutes,
    usesCalendly: usesCalendly(view),
  } as const;
  if (!chosen || !minutes || page.usesCalendly)
    return { ...page, parties: NO_PARTIES, picker: null };

  const { personId = null } = query;
  const subject = { clientId, service: chosen.service, calendarId: null, personId };
  const { parties, calendars } = await loadParties(view, subject);
  return { ...page, parties, picker: await loadPicker({ ...view, minutes, calendars }) };
}
