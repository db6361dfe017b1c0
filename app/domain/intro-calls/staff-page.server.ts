/** A lead's intro call, as the panel shows it. */
import { now } from "~/platform/clock";
import { db, type IntroCall } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { dateAt } from "../basics/days";
import { minutesIn } from "../basics/interval";
import {
  asOption,
  type CalendarOption,
  hasTeam,
  managesCalendar,
  readCalendar,
} from "../calendars/calendar.server";
import type { MonthQuery } from "../scheduling/month-view";
import { loadPicker, type Picker } from "../scheduling/picker.server";
import { callOfLead, managedCall, offerToStaff } from "./change.server";

export interface LeadCall {
  stage: "booked" | "past" | "cancelled";
  startsAt: string;
  minutes: number;
  /** The visitor's own. */
  timeZone: string;
  /** Null on a site of one. */
  consultant: string | null;
  canChange: boolean;
}

async function summarise(actor: Principal, call: IntroCall): Promise<LeadCall> {
  const calendar = await readCalendar(db, call.calendarId);
  const standing = call.endsAt > now() ? "booked" : "past";
  const stage = call.status === "cancelled" ? "cancelled" : standing;
  return {
    stage,
    startsAt: call.startsAt.toISOString(),
    minutes: minutesIn(call),
    timeZone: call.timeZone,
    consultant: (await hasTeam(db)) ? calendar.name : null,
    canChange: stage === "booked" && managesCalendar(actor, calendar),
  };
}

/** Null for a lead that has never had one. */
export async function readLeadCall(actor: Principal, leadId: string): Promise<LeadCall | null> {
  authorize(actor, "leads.handle");
  const call = await callOfLead(db, leadId);
  return call && summarise(actor, call);
}

export interface CallChangePage {
  call: LeadCall;
  /** Empty where there is no choice to make. */
  consultants: CalendarOption[];
  consultant: string | null;
  picker: Picker | null;
}

export async function loadCallChange(
  actor: Principal,
  leadId: string,
  view: MonthQuery & { timeZone: string; consultant?: string },
): Promise<CallChangePage> {
  const call = await managedCall(db, actor, leadId);
  const summary = await summarise(actor, call);
  const { choices, ...offer } = await offerToStaff(db, {
    actor,
    call,
    calendarId: view.consultant,
  });
  const day = view.day ?? dateAt(call.startsAt, view.timeZone);
  const hasChoice = choices.some(({ id }) => id !== call.calendarId);
  return {
    call: summary,
    consultants: hasChoice ? choices.map(asOption) : [],
    consultant: offer.calendars[0]?.id ?? null,
    picker: summary.canChange ? await loadPicker({ ...view, ...offer, day, actor }) : null,
  };
}
