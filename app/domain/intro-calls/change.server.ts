/** Moving and cancelling a booked call: by the visitor with their link, or by staff. */
import { now } from "~/platform/clock";
import { type IntroCall, type Prisma, transact, type Tx } from "~/platform/db/client.server";
import { isAgency, type Principal, VISITOR } from "../access/principal";
import { authorize } from "../access/scope";
import { callsToCome } from "../basics/calls-to-come";
import { DomainError, found } from "../basics/errors";
import { minutesIn } from "../basics/interval";
import {
  listCalendars,
  managesCalendar,
  readCalendar,
  type StaffCalendar,
} from "../calendars/calendar.server";
import { deleteLead, removeLead } from "../leads/inbox.server";
import { remindersPassed } from "../sessions/reminders.server";
import { requireCallOfLink } from "./find.server";
import { announce } from "./news.server";
import { findPlace, type Offer, offerToVisitor } from "./times.server";

/** The time that the page gave the call, if it said. */
interface Shown {
  shownStartsAt?: Date;
}

type StaffChange = Shown & { actor: Principal; leadId: string };

/** Why the call cannot be moved or cancelled, or null when it can. Staff may until it ends. */
export function objectionToChange(call: IntroCall, actor: Principal): string | null {
  if (call.status === "requested") return "This call has not been confirmed yet.";
  if (call.status === "cancelled") return "This call has been cancelled.";
  if (call.endsAt <= now()) return "The time of this call has passed.";
  return call.startsAt <= now() && !isAgency(actor) ? "This call has already started." : null;
}

function assertChangeable(call: IntroCall, actor: Principal, { shownStartsAt }: Shown): void {
  const objection = objectionToChange(call, actor);
  if (objection) throw new DomainError(objection);
  if (!shownStartsAt || shownStartsAt.getTime() === call.startsAt.getTime()) return;
  throw new DomainError(
    "This call's time has changed since you opened the page. Check it, then try again.",
  );
}

interface Move extends Shown {
  actor: Principal;
  startsAt: Date;
  timeZone?: string;
  offer: Offer;
}

async function move(tx: Tx, before: IntroCall, request: Move): Promise<IntroCall> {
  const { actor, startsAt, timeZone, offer } = request;
  const isSameTime = before.startsAt.getTime() === startsAt.getTime();
  const mayStay = offer.calendars?.some(({ id }) => id === before.calendarId);
  if (before.status === "booked" && isSameTime && mayStay) return before;

  assertChangeable(before, actor, request);
  const place = await findPlace(tx, offer, { ...before, startsAt, waivesNotice: isAgency(actor) });
  const call = await tx.introCall.update({
    where: { id: before.id },
    data: { ...place, ...remindersPassed(startsAt), timeZone, inviteSequence: { increment: 1 } },
  });
  await announce(tx, { actor, change: "moved", call, before });
  return call;
}

/** For the hand-over of somebody who leaves, which has found the colleague to be free. */
export async function passIntroCall(
  tx: Tx,
  { actor, call: before, calendarId }: { actor: Principal; call: IntroCall; calendarId: string },
): Promise<void> {
  const data = { calendarId, inviteSequence: { increment: 1 } };
  const call = await tx.introCall.update({ where: { id: before.id }, data });
  await announce(tx, { actor, change: "moved", call, before, isHandOver: true });
}

export async function callOff(
  tx: Tx,
  actor: Principal,
  { id }: IntroCall,
  { forgetsLead = false } = {},
): Promise<IntroCall> {
  const data = { status: "cancelled", inviteSequence: { increment: 1 } } as const;
  const call = await tx.introCall.update({ where: { id }, data });
  await announce(tx, { actor, change: "cancelled", call, forgetsLead });
  return call;
}

async function cancel(tx: Tx, actor: Principal, call: IntroCall, shown: Shown): Promise<IntroCall> {
  if (call.status === "cancelled") return call;
  assertChangeable(call, actor, shown);
  return callOff(tx, actor, call);
}

export function moveByLink(
  token: string,
  choice: Shown & { startsAt: Date; timeZone?: string },
): Promise<IntroCall> {
  return transact(async (tx) => {
    const call = await requireCallOfLink(tx, token);
    return move(tx, call, { ...choice, actor: VISITOR, offer: await offerToVisitor(tx, call) });
  });
}

export function cancelByLink(token: string, shown: Shown = {}): Promise<IntroCall> {
  return transact(async (tx) => cancel(tx, VISITOR, await requireCallOfLink(tx, token), shown));
}

/** The one to come, or else the last that was asked for. */
export async function callOfLead(reader: Tx, leadId: string): Promise<IntroCall | null> {
  const next = await reader.introCall.findFirst({
    where: { leadId, ...callsToCome() },
    orderBy: { startsAt: "desc" },
  });
  return next ?? reader.introCall.findFirst({ where: { leadId }, orderBy: { createdAt: "desc" } });
}

/** A consultant changes their own calls, and an owner anybody's. */
export async function managedCall(
  reader: Tx,
  actor: Principal,
  leadId: string,
): Promise<IntroCall> {
  authorize(actor, "leads.handle");
  const call = found(await callOfLead(reader, leadId), "intro call");
  if (managesCalendar(actor, await readCalendar(reader, call.calendarId))) return call;
  throw new DomainError("Only an owner can change somebody else's intro call.", {
    code: "forbidden",
  });
}

/** To whom the actor can give a call. Staff are bound by neither the hosts nor the daily limit. */
export async function offerToStaff(
  reader: Tx,
  { actor, call, calendarId }: { actor: Principal; call: IntroCall; calendarId?: string | null },
): Promise<Offer & { calendars: StaffCalendar[]; choices: StaffCalendar[] }> {
  const choices = (await listCalendars(reader)).filter(
    (calendar) =>
      managesCalendar(actor, calendar) &&
      (calendar.id === call.calendarId ? calendar.isStaffed : calendar.isBookable),
  );
  const usual = choices.find(({ id }) => id === call.calendarId) ?? choices[0];
  const calendars = choices.filter(({ id }) => id === (calendarId || usual?.id));
  return { choices, calendars, callId: call.id, minutes: minutesIn(call) };
}

/** To another time, another consultant, or both. */
export function moveAsStaff(
  change: StaffChange & { startsAt: Date; calendarId?: string | null },
): Promise<IntroCall> {
  return transact(async (tx) => {
    const call = await managedCall(tx, change.actor, change.leadId);
    const offer = await offerToStaff(tx, { ...change, call });
    if (offer.calendars.length === 0) {
      throw new DomainError("That consultant cannot take this call. Please choose another.");
    }
    return move(tx, call, { ...change, offer });
  });
}

export function cancelAsStaff({ actor, leadId, ...shown }: StaffChange): Promise<IntroCall> {
  return transact(async (tx) => cancel(tx, actor, await managedCall(tx, actor, leadId), shown));
}

/** Cancels the lead's call to come, so that nobody turns up for it, and deletes the lead. */
export function deleteLeadWithCalls({
  actor,
  id,
}: {
  actor: Principal;
  id: string;
}): Promise<void> {
  return deleteLead({ actor, id }, async (tx) => {
    if (!(await tx.introCall.count({ where: { leadId: id, ...callsToCome() } }))) return;
    await callOff(tx, actor, await managedCall(tx, actor, id), { forgetsLead: true });
  });
}

/** The same for the leads of somebody who is erased, whoever was to take their calls. */
export async function eraseLeads(
  tx: Tx,
  actor: Principal,
  where: Prisma.LeadWhereInput,
): Promise<void> {
  for (const call of await tx.introCall.findMany({ where: { lead: where, ...callsToCome() } })) {
    await callOff(tx, actor, call, { forgetsLead: true });
  }
  for (const { id } of await tx.lead.findMany({ where, select: { id: true } })) {
    await removeLead(tx, id);
  }
}
