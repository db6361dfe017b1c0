import { DAY_MS, fromNow, now } from "~/platform/clock";
import { db, transact, type Tx } from "~/platform/db/client.server";
import type { Actor } from "../../actor";
import { clearFlag } from "../../audit/flags.server";
import { recordAudit } from "../../audit/record.server";
import { DomainError, found } from "../../errors";
import { NAME_LIMIT } from "../../fields";
import { transactOnce } from "../../once.server";
import { settings } from "../../settings/store.server";
import type { Upload } from "../../uploads";
import { MAX_HORIZON_DAYS } from "../schemas";
import { decodeCalendar } from "./components";
import { fetchCalendar, type FetchPolicy } from "./fetch.server";
import type { BusyReading } from "./read.server";

const MAX_CALENDARS = 20;

export interface Copy extends BusyReading {
  content: string;
  readInZone: string;
}

export function failureFlagKey(calendarId: string): string {
  return `busy-calendar:${calendarId}`;
}

/** Reads from a month back to a month past the furthest horizon. */
export async function readCopy(content: string): Promise<Copy> {
  // Loaded on demand: the recurrence library is large, and many sites never need it.
  const { readBusyTimes } = await import("./read.server");
  const { timeZone } = settings().site;
  const window = {
    startsAt: fromNow(-31 * DAY_MS),
    endsAt: fromNow((MAX_HORIZON_DAYS + 31) * DAY_MS),
  };
  return { content, readInZone: timeZone, ...(await readBusyTimes(content, { window, timeZone })) };
}

export async function replaceBusyTimes(tx: Tx, calendarId: string, copy: Copy): Promise<void> {
  await tx.busyTime.deleteMany({ where: { calendarId } });
  await tx.busyTime.createMany({ data: copy.times.map((time) => ({ calendarId, ...time })) });
}

/** An upload under the name of an earlier one, or an address given again, replaces it. */
async function addCalendar(
  actor: Actor,
  { name, url, bytes }: { name: string; url: string | null; bytes: Buffer },
): Promise<void> {
  const copy = await readCopy(decodeCalendar(bytes));
  const { content, readInZone, warning } = copy;

  await transactOnce(actor, async (tx) => {
    const select = { id: true };
    const earlier = await tx.busyCalendar.findFirst({
      where: url ? { url } : { name, url },
      select,
    });
    if (earlier) await deleteCalendar(tx, earlier.id);
    if ((await tx.busyCalendar.count()) >= MAX_CALENDARS) {
      throw new DomainError(
        `At most ${MAX_CALENDARS} calendars can be connected. Remove one first.`,
      );
    }
    const dates = { createdAt: now(), refreshedAt: now(), attemptedAt: now() };
    const data = { name, url, content, readInZone, warning, ...dates };
    const { id } = await tx.busyCalendar.create({ data, select });
    await replaceBusyTimes(tx, id, copy);
    await recordAudit(tx, {
      actor,
      action: "calendar.connected",
      summary: `${earlier ? "Replaced" : "Added"} the busy calendar "${name}"`,
      subjectId: id,
    });
    return id;
  });
}

export async function connectCalendar(
  { actor, url, name }: { actor: Actor; url: string; name: string | null },
  policy?: FetchPolicy,
): Promise<void> {
  const bytes = await fetchCalendar(url, policy);
  await addCalendar(actor, { name: name ?? new URL(url).hostname, url, bytes });
}

export async function uploadCalendar(
  actor: Actor,
  file: Pick<Upload, "name" | "bytes"> | undefined,
): Promise<void> {
  if (!file) throw new DomainError("Choose a calendar file", { field: "file" });
  await addCalendar(actor, { name: file.name.slice(0, NAME_LIMIT), url: null, bytes: file.bytes });
}

async function deleteCalendar(tx: Tx, id: string): Promise<void> {
  await tx.busyCalendar.deleteMany({ where: { id } });
  await clearFlag(tx, failureFlagKey(id));
}

export function removeBusyCalendar(actor: Actor, id: string): Promise<void> {
  return transact(async (tx) => {
    const calendar = await tx.busyCalendar.findUnique({ where: { id }, select: { name: true } });
    const { name } = found(calendar, "calendar");
    await deleteCalendar(tx, id);
    await recordAudit(tx, {
      actor,
      action: "calendar.disconnected",
      summary: `Removed the busy calendar "${name}"`,
      subjectId: id,
    });
  });
}

export interface ListedCalendar {
  id: string;
  name: string;
  /** Null for an upload. The rest of the address is a secret, and never leaves the server. */
  host: string | null;
  refreshedAt: string;
  lastError: string | null;
  warning: string | null;
  busyCount: number;
}

export async function listBusyCalendars(): Promise<ListedCalendar[]> {
  const calendars = await db.busyCalendar.findMany({
    omit: { content: true },
    include: { _count: { select: { busyTimes: { where: { endsAt: { gt: now() } } } } } },
    orderBy: { createdAt: "asc" },
  });
  return calendars.map(({ id, name, url, refreshedAt, lastError, warning, _count }) => ({
    id,
    name,
    host: url && new URL(url).hostname,
    refreshedAt: refreshedAt.toISOString(),
    lastError,
    warning,
    busyCount: _count.busyTimes,
  }));
}
