import { DAY_MS, fromNow, MINUTE_MS, now } from "~/platform/clock";
import { type BusyCalendar, db, transact, type Tx } from "~/platform/db/client.server";
import { withLock } from "~/platform/locks.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import type { Principal } from "../../access/principal";
import { clearFlag, raiseFlag } from "../../audit/flags.server";
import { recordAudit } from "../../audit/record.server";
import { DomainError } from "../../basics/errors";
import { recordEvent } from "../../events/record.server";
import { settings } from "../../settings/store.server";
import { hasTeam, mailCalendar, readCalendar, STAFFED } from "../calendar.server";
import { failureFlagKey, integrationsPath, managedBusyCalendar } from "./calendars.server";
import { findClashes, flagClashes } from "./clashes.server";
import { type Copy, readCopy, replaceBusyTimes } from "./copy.server";
import { decodeCalendar } from "./decode";
import { fetchCalendar, type Validators } from "./fetch.server";

const REFRESH_MS = 15 * MINUTE_MS;

/** With the zone of the calendar whose time it closes. */
type Source = BusyCalendar & { zone: string };

interface Outcome {
  /** A new reading, of new content or of the last good copy. */
  copy?: Copy;
  /** Present when a fetch has succeeded. */
  fetched?: Partial<Validators & { content: string }>;
  failure?: string;
}

async function attempt(work: () => Promise<Outcome>): Promise<Outcome> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    return { failure: error.message };
  }
}

async function fetchLatest(url: string, calendar: BusyCalendar): Promise<Outcome> {
  const download = await fetchCalendar(url, { since: calendar });
  if (!download) return { fetched: {} };
  const { bytes, ...validators } = download;
  const content = decodeCalendar(bytes);
  if (content === calendar.content) return { fetched: validators };
  return {
    copy: await readCopy(content, calendar.calendarId),
    fetched: { ...validators, content },
  };
}

function isStale({ readAt, readInZone, zone }: Source): boolean {
  return !readAt || readAt <= fromNow(-DAY_MS) || readInZone !== zone;
}

/** Without new content the last good copy is read again daily, so that its series go on. */
async function readLatest(calendar: Source): Promise<Outcome> {
  const { url, content, calendarId } = calendar;
  const latest = url ? await attempt(() => fetchLatest(url, calendar)) : {};
  if (latest.copy || !isStale(calendar)) return latest;
  return {
    ...(await attempt(async () => ({ copy: await readCopy(content, calendarId) }))),
    ...latest,
  };
}

async function reportFailure(tx: Tx, calendar: BusyCalendar, failure: string): Promise<void> {
  const heading = `The calendar "${calendar.name}" could not be refreshed`;
  const path = integrationsPath(calendar.calendarId, await hasTeam(tx));
  const consequence = "Its last good copy stays in use, so newer events do not block bookings.";
  await raiseFlag(tx, {
    key: failureFlagKey(calendar.id),
    topic: "calendar",
    message: `${heading}. ${failure} ${consequence}`,
    path,
  });
  await mailCalendar(tx, calendar.calendarId, {
    subject: heading,
    heading,
    paragraphs: [failure, consequence],
    button: { label: "Check the calendar", path },
  });
}

async function applyCopy(tx: Tx, calendar: BusyCalendar, { times }: Copy): Promise<void> {
  const clashes = await findClashes(tx, calendar.calendarId, times, calendar.id);
  await replaceBusyTimes(tx, calendar.id, times);
  await flagClashes(tx, calendar, clashes);
}

async function store(tx: Tx, calendar: Source, outcome: Outcome): Promise<void> {
  const { id } = calendar;
  const { copy, fetched, failure = null } = outcome;
  // A reading that failed is tried again tomorrow, not at every turn of the job.
  const read = { readAt: now(), readInZone: copy?.readInZone ?? calendar.zone };
  const { count } = await tx.busyCalendar.updateMany({
    where: { id },
    data: {
      attemptedAt: now(),
      lastError: failure,
      warning: copy?.warning,
      ...(copy || isStale(calendar) ? read : {}),
      ...(fetched ? { ...fetched, refreshedAt: now() } : {}),
    },
  });
  // It was removed while it was being fetched.
  if (count === 0) return;
  if (copy) await applyCopy(tx, calendar, copy);
  if (!failure) await clearFlag(tx, failureFlagKey(id));
  else if (!calendar.lastError) await reportFailure(tx, calendar, failure);
  await recordEvent(tx, { type: "calendar.synced", subjectId: id });
}

/** Returns why it failed, if it did. The admin is told once, however long a failure lasts. */
function refresh(id: string): Promise<string | undefined> {
  return withLock(`busy-calendar:${id}`, async () => {
    const row = await db.busyCalendar.findUnique({ where: { id, pendingClashes: null } });
    if (!row) return undefined;
    const calendar = { ...row, zone: (await readCalendar(db, row.calendarId)).zone };
    const outcome = await readLatest(calendar);
    await transact((tx) => store(tx, calendar, outcome));
    return outcome.failure;
  });
}

export async function refreshBusyCalendar(actor: Principal, id: string): Promise<void> {
  const { name } = await managedBusyCalendar(db, actor, id);
  const summary = `Asked to refresh the busy calendar "${name}"`;
  await transact((tx) =>
    recordAudit(tx, { actor, action: "calendar.refreshed", summary, subjectId: id }),
  );
  const failure = await refresh(id);
  if (failure) throw new DomainError(`${failure} The last good copy stays in use.`);
}

/** Addresses are fetched every 15 minutes. Every copy is read again daily, as the window moves on. */
export async function refreshDueCalendars(): Promise<void> {
  const due = await db.busyCalendar.findMany({
    where: {
      pendingClashes: null,
      calendar: STAFFED,
      OR: [
        { url: { not: null }, attemptedAt: { lte: fromNow(-REFRESH_MS) } },
        { readAt: null },
        { readAt: { lte: fromNow(-DAY_MS) } },
        { calendar: { timeZone: null }, readInZone: { not: settings().site.timeZone } },
      ],
    },
    select: { id: true },
  });
  await forEachDespiteFailures(due, ({ id }) => refresh(id));
}
