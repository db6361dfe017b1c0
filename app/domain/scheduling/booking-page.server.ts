import { db, type SessionStatus } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { scopeWithin } from "../access/scope";
import { readClientLabel } from "../accounts/clients.server";
import { dateAt } from "../basics/days";
import { sessionLengths } from "../sessions/booking-rules";
import type { CancelOutcome } from "../sessions/cancel-outcome";
import { cancelOutcome } from "../sessions/cancel-outcome.server";
import { settings } from "../settings/store.server";
import { findBooking, objectionToChange } from "./access.server";
import { type BalanceChoice, type BalanceQuery, chooseBalance } from "./balances.server";
import { calendlyLinkFor } from "./calendly/offer.server";
import type { MonthQuery } from "./month-view";
import { loadPicker, type Picker } from "./picker.server";

export interface BookedSession {
  id: string;
  client: string;
  service: string;
  minutes: number;
  status: SessionStatus;
  ifCancelled: CancelOutcome;
  startsAt: string | null;
  /** Why it cannot be changed by this viewer. */
  objection: string | null;
}

export interface SessionBooking {
  kind: "session";
  session: BookedSession;
  picker: Picker | null;
  calendlyLink: string | null;
}

export interface NewBooking extends BalanceChoice {
  kind: "new";
  client: string;
  lengths: number[];
  minutes: number | null;
  usesCalendly: boolean;
  picker: Picker | null;
}

type View = MonthQuery & { actor: Principal; timeZone: string };

export async function summariseSession(actor: Principal, id: string): Promise<BookedSession> {
  const session = await findBooking(db, actor, id);
  return {
    id,
    client: (await readClientLabel(db, session.clientId)).name,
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

/** The page that picks or moves the time of a session that exists. */
export async function loadSessionBooking(view: View, sessionId: string): Promise<SessionBooking> {
  const session = await summariseSession(view.actor, sessionId);
  const page = { kind: "session", session, picker: null, calendlyLink: null } as const;
  if (session.objection) return page;
  if (usesCalendly(view)) {
    return {
      ...page,
      calendlyLink: await calendlyLinkFor(await findBooking(db, view.actor, sessionId)),
    };
  }
  const { minutes, startsAt } = session;
  // A move starts from the day that the session has.
  const day = view.day ?? (startsAt && dateAt(new Date(startsAt), view.timeZone));
  return { ...page, picker: await loadPicker({ ...view, day, sessionId, minutes }) };
}

/** The page that books a new session out of a balance: a length, then a time. */
export async function loadNewBooking(
  view: View,
  query: BalanceQuery & { minutes: number },
): Promise<NewBooking> {
  const { clientId } = scopeWithin(view.actor, "sessions.book", query.clientId);
  const { name: client } = await readClientLabel(db, clientId);
  const { balances, chosen } = await chooseBalance(db, query);
  const { maxLengthMinutes } = settings().sessions;
  const lengths = sessionLengths(chosen?.availableMinutes ?? 0, maxLengthMinutes);
  const minutes = lengths.includes(query.minutes) ? query.minutes : null;
  const picker = minutes && !usesCalendly(view) ? await loadPicker({ ...view, minutes }) : null;
  return {
    kind: "new",
    client,
    balances,
    chosen,
    lengths,
    minutes,
    usesCalendly: usesCalendly(view),
    picker,
  };
}
