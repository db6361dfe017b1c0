import { now } from "~/platform/clock";
import { type BusyCalendar, db, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { clearFlag } from "../../audit/flags.server";
import { recordAudit } from "../../audit/record.server";
import { DomainError, found } from "../../basics/errors";
import { NAME_LIMIT } from "../../basics/fields";
import { transactOnce } from "../../submissions/once.server";
import { managedCalendar } from "../calendar.server";
import { clearClashFlags, findClashes, flagClashes, nameBookings } from "./clashes.server";
import { type Copy, readCopy, replaceBusyTimes } from "./copy.server";
import { decodeCalendar } from "./decode";
import { type Download, fetchCalendar } from "./fetch.server";

const INTEGRATIONS_PATH = "/admin/calendar/integrations";
const MAX_CALENDARS = 20;

export function failureFlagKey(calendarId: string): string {
  return `busy-calendar:${calendarId}`;
}

export function integrationsPath(calendarId: string, isTeam: boolean): string {
  return isTeam ? `${INTEGRATIONS_PATH}?calendar=${calendarId}` : INTEGRATIONS_PATH;
}

type Identity = Pick<BusyCalendar, "calendarId" | "name" | "url">;

/** A type and not an interface, so that `transactOnce` can store it. */
export type Added = {
  /** Whether it waits for `confirmCalendar`. */
  isPending: boolean;
  /** The bookings that it newly lies across, in words. */
  clashes: string | null;
  hasWarning: boolean;
};

interface AddOptions {
  /** Holds back a calendar that lies across a booking. */
  asksFirst?: boolean;
  /** Whose time it closes. */
  calendarId?: string | null;
}

/** An upload under the name of an earlier one, or an address given again, is the same calendar. */
function sameAs({ calendarId, name, url }: Identity): Partial<Identity> {
  return url ? { calendarId, url } : { calendarId, name, url };
}

export async function managedBusyCalendar(
  reader: Tx,
  actor: Principal,
  id: string,
): Promise<BusyCalendar> {
  authorize(actor, "calendar.manage");
  const calendar = found(await reader.busyCalendar.findUnique({ where: { id } }), "calendar");
  await managedCalendar(reader, actor, calendar.calendarId);
  return calendar;
}

async function versionInUse(tx: Tx, identity: Identity): Promise<string | null> {
  const where = { ...sameAs(identity), pendingClashes: null };
  return (await tx.busyCalendar.findFirst({ where, select: { id: true } }))?.id ?? null;
}

async function deleteCalendar(tx: Tx, id: string): Promise<void> {
  await tx.busyCalendar.deleteMany({ where: { id } });
  await clearFlag(tx, failureFlagKey(id));
  await clearClashFlags(tx, id);
}

interface Change {
  actor: Principal;
  calendar: { id: string; name: string };
  copy: Copy;
  replacedId: string | null;
}

async function putInUse(tx: Tx, { actor, calendar, copy, replacedId }: Change): Promise<void> {
  const { id, name } = calendar;
  const { readInZone, warning, times } = copy;
  if (replacedId) await deleteCalendar(tx, replacedId);
  const data = { pendingClashes: null, readAt: now(), readInZone, warning };
  await tx.busyCalendar.updateMany({ where: { id }, data });
  await replaceBusyTimes(tx, id, times);
  await recordAudit(tx, {
    actor,
    action: "calendar.connected",
    summary: `${replacedId ? "Replaced" : "Added"} the busy calendar "${name}"`,
    subjectId: id,
  });
}

async function addCalendar(
  actor: Principal,
  { bytes, ...source }: Identity & Partial<Download> & { bytes: Buffer },
  { asksFirst = false }: AddOptions,
): Promise<Added> {
  const content = decodeCalendar(bytes);
  const { calendarId } = source;
  const copy = await readCopy(content, calendarId);
  const { warning } = copy;

  return transactOnce(actor, async (tx) => {
    await tx.busyCalendar.deleteMany({
      where: { ...sameAs(source), pendingClashes: { not: null } },
    });
    const replacedId = await versionInUse(tx, source);
    if (!replacedId && (await tx.busyCalendar.count({ where: { calendarId } })) >= MAX_CALENDARS) {
      throw new DomainError(
        `At most ${MAX_CALENDARS} calendars can be connected. Remove one first.`,
      );
    }
    const clashes = await findClashes(tx, calendarId, copy.times, replacedId);
    const named = nameBookings(clashes.fresh);
    const dates = { createdAt: now(), refreshedAt: now(), attemptedAt: now() };
    const calendar = await tx.busyCalendar.create({
      data: {
        ...source,
        ...dates,

        content,
        warning,
        pendingClashes: named,
      },
      select: { id: true, name: true, calendarId: true },
    });
    const isPending = asksFirst && named !== null;
    if (!isPending) {
      await putInUse(tx, { actor, calendar, copy, replacedId });
      await flagClashes(tx, calendar, clashes);
    }
    return { isPending, clashes: named, hasWarning: warning !== null };
  });
}

export async function connectCalendar(
  { actor, url, name }: { actor: Principal; url: string; name: string | null },
  options: AddOptions = {},
): Promise<Added> {
  const { id: calendarId } = await managedCalendar(db, actor, options.calendarId);
  const download = await fetchCalendar(url);
  return addCalendar(
    actor,
    { calendarId, name: name ?? new URL(url).hostname, url, ...download },
    options,
  );
}

export async function uploadCalendar(
  actor: Principal,
  file: { name: string; bytes: Buffer } | undefined,
  options: AddOptions = {},
): Promise<Added> {
  const { id: calendarId } = await managedCalendar(db, actor, options.calendarId);
  if (!file) throw new DomainError("Choose a calendar file", { field: "file" });
  const source = { calendarId, name: file.name.slice(0, NAME_LIMIT), url: null, bytes: file.bytes };
  return addCalendar(actor, source, options);
}

/** Puts a held calendar in use. If its clashes have changed since they were shown, flags them. */
export async function confirmCalendar(actor: Principal, id: string): Promise<void> {
  const calendar = await managedBusyCalendar(db, actor, id);
  const { calendarId, content, pendingClashes } = calendar;
  if (!pendingClashes) return;
  const copy = await readCopy(content, calendarId);

  await transact(async (tx) => {
    const select = { pendingClashes: true };
    const current = found(await tx.busyCalendar.findUnique({ where: { id }, select }), "calendar");
    if (!current.pendingClashes) return;
    const replacedId = await versionInUse(tx, calendar);
    const clashes = await findClashes(tx, calendarId, copy.times, replacedId);
    await putInUse(tx, { actor, calendar, copy, replacedId });
    if (nameBookings(clashes.fresh) !== pendingClashes) await flagClashes(tx, calendar, clashes);
  });
}

export function removeBusyCalendar(actor: Principal, id: string): Promise<void> {
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const { name } = await managedBusyCalendar(tx, actor, id);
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
  /** What was skipped or assumed in reading it. */
  notes: string[];
  /** The bookings across which it lies, if it is held back for that reason. */
  pendingClashes: string | null;
  busyCount: number;
}

export async function listBusyCalendars(
  actor: Principal,
  calendarId?: string | null,
): Promise<ListedCalendar[]> {
  const calendars = await db.busyCalendar.findMany({
    where: { calendarId: (await managedCalendar(db, actor, calendarId)).id },
    omit: { content: true },
    include: { _count: { select: { busyTimes: { where: { endsAt: { gt: now() } } } } } },
    orderBy: { createdAt: "asc" },
  });
  return calendars.map(
    ({ id, name, url, refreshedAt, lastError, warning, pendingClashes, _count }) => ({
      id,
      name,
      host: url && new URL(url).hostname,
      refreshedAt: refreshedAt.toISOString(),
      lastError,
      notes: warning?.split("\n") ?? [],
      pendingClashes,
      busyCount: _count.busyTimes,
    }),
  );
}
