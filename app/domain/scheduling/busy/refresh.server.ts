import { announceChange } from "~/platform/changes.server";
import { DAY_MS, fromNow, MINUTE_MS, now } from "~/platform/clock";
import { type BusyCalendar, db, transact, type Tx } from "~/platform/db/client.server";
import { withLock } from "~/platform/locks.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import type { Actor } from "../../actor";
import { clearFlag, raiseFlag } from "../../audit/flags.server";
import { recordAudit } from "../../audit/record.server";
import { DomainError, found } from "../../errors";
import { mailAgency } from "../../mail/outbox.server";
import { settings } from "../../settings/store.server";
import { type Copy, failureFlagKey, readCopy, replaceBusyTimes } from "./calendars.server";
import { decodeCalendar } from "./components";
import { fetchCalendar, type FetchPolicy } from "./fetch.server";

const REFRESH_MS = 15 * MINUTE_MS;
const SETTINGS_PATH = "/admin/calendar/integrations";

interface Outcome {
  copy: Copy | null;
  failure: string | null;
}

async function attempt(read: () => Promise<Copy>): Promise<Outcome> {
  try {
    return { copy: await read(), failure: null };
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    return { copy: null, failure: error.message };
  }
}

/** When the fetch fails the last good copy is read again, so that its series go on repeating. */
async function readLatest({ url, content }: BusyCalendar, policy?: FetchPolicy): Promise<Outcome> {
  if (!url) return attempt(() => readCopy(content));
  const fetched = await attempt(async () =>
    readCopy(decodeCalendar(await fetchCalendar(url, policy))),
  );
  if (fetched.copy) return fetched;
  return { ...(await attempt(() => readCopy(content))), failure: fetched.failure };
}

async function reportFailure(tx: Tx, calendar: BusyCalendar, failure: string): Promise<void> {
  const heading = `The calendar "${calendar.name}" could not be refreshed`;
  const consequence = "Its last good copy stays in use, so newer events do not block bookings.";
  await raiseFlag(tx, {
    key: failureFlagKey(calendar.id),
    topic: "calendar",
    message: `${heading}. ${failure} ${consequence}`,
    path: SETTINGS_PATH,
  });
  await mailAgency(tx, {
    subject: heading,
    heading,
    paragraphs: [failure, consequence],
    button: { label: "Check the calendar", path: SETTINGS_PATH },
  });
}

async function store(tx: Tx, calendar: BusyCalendar, { copy, failure }: Outcome): Promise<void> {
  const { id } = calendar;
  const { count } = await tx.busyCalendar.updateMany({
    where: { id },
    data: {
      attemptedAt: now(),
      lastError: failure,
      readInZone: copy?.readInZone ?? settings().site.timeZone,
      warning: copy?.warning,
      ...(calendar.url && !failure ? { content: copy?.content, refreshedAt: now() } : {}),
    },
  });
  // It was removed while it was being fetched.
  if (count === 0) return;
  if (copy) await replaceBusyTimes(tx, id, copy);
  if (!failure) await clearFlag(tx, failureFlagKey(id));
  else if (!calendar.lastError) await reportFailure(tx, calendar, failure);
  announceChange(null);
}

/** Returns why it failed, or null. The admin is told once, however long a failure lasts. */
function refresh(id: string, policy?: FetchPolicy): Promise<string | null> {
  return withLock(`busy-calendar:${id}`, async () => {
    const calendar = await db.busyCalendar.findUnique({ where: { id } });
    if (!calendar) return null;
    const outcome = await readLatest(calendar, policy);
    await transact((tx) => store(tx, calendar, outcome));
    return outcome.failure;
  });
}

export async function refreshBusyCalendar(actor: Actor, id: string): Promise<void> {
  const calendar = await db.busyCalendar.findUnique({ where: { id }, select: { name: true } });
  const summary = `Asked to refresh the busy calendar "${found(calendar, "calendar").name}"`;
  await transact((tx) =>
    recordAudit(tx, { actor, action: "calendar.refreshed", summary, subjectId: id }),
  );
  const failure = await refresh(id);
  if (failure) throw new DomainError(`${failure} The last good copy stays in use.`);
}

/** Addresses are fetched every 15 minutes. Uploads are read again daily, as the window moves on. */
export async function refreshDueCalendars(policy?: FetchPolicy): Promise<void> {
  const due = await db.busyCalendar.findMany({
    where: {
      OR: [
        { url: { not: null }, attemptedAt: { lte: fromNow(-REFRESH_MS) } },
        { attemptedAt: { lte: fromNow(-DAY_MS) } },
        { readInZone: { not: settings().site.timeZone } },
      ],
    },
    select: { id: true },
  });
  await forEachDespiteFailures(due, ({ id }) => refresh(id, policy));
}
