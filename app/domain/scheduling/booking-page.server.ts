import { db, type SessionStatus } from "~/platform/db/client.server";
import { dateAt } from "../basics/days";
import { found } from "../basics/errors";
import { fullName } from "../basics/format";
import { sessionLengths } from "../sessions/booking-rules";
import type { CancelOutcome } from "../sessions/cancel-outcome";
import { cancelOutcome } from "../sessions/cancel-outcome.server";
import { settings } from "../settings/store.server";
import { type Booker, findSession, objectionToChange } from "./access.server";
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

type View = Booker & MonthQuery & { timeZone: string };

async function clientName(id: string): Promise<string> {
  const client = await db.user.findUnique({
    where: { id },
    select: { firstName: true, lastName: true },
  });
  return fullName(found(client, "client"));
}

export async function summariseSession(booker: Booker, id: string): Promise<BookedSession> {
  const session = await findSession(db, booker, id);
  return {
    id,
    client: await clientName(session.userId),
    service: session.service,
    minutes: session.minutes,
    status: session.status,
    ifCancelled: await cancelOutcome(db, session),
    startsAt: session.startsAt?.toISOString() ?? null,
    objection: objectionToChange(session, booker.isAdmin),
  };
}

/** Admins always have the built-in picker. */
function usesCalendly({ isAdmin }: Booker): boolean {
  return settings().calendly.enabled && !isAdmin;
}

/** The page that picks or moves the time of a session that exists. */
export async function loadSessionBooking(view: View, sessionId: string): Promise<SessionBooking> {
  const session = await summariseSession(view, sessionId);
  const page = { kind: "session", session, picker: null, calendlyLink: null } as const;
  if (session.objection) return page;
  if (usesCalendly(view)) {
    return { ...page, calendlyLink: await calendlyLinkFor(await findSession(db, view, sessionId)) };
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
  const client = await clientName(query.userId);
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
