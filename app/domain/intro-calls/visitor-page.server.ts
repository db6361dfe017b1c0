/** What `/book` shows: free times for a new call, or the call that a mailed link opens. */
import { db, type IntroCall } from "~/platform/db/client.server";
import { VISITOR } from "../access/principal";
import { dateAt } from "../basics/days";
import { minutesIn } from "../basics/interval";
import { offersIntroCalls } from "../pages/intro-offer.server";
import type { MonthQuery } from "../scheduling/month-view";
import { loadPicker, type Picker } from "../scheduling/picker.server";
import { settings } from "../settings/store.server";
import { objectionToChange } from "./change.server";
import { isStillFree } from "./confirm.server";
import { callOfLink, callReplacedBy } from "./find.server";
import { type Host, hostOf } from "./mails.server";
import { offerToVisitor } from "./times.server";

export interface LinkedCall extends Partial<Host> {
  /** `taken`: a request whose time has gone. `closed`: a booked call that has begun or is over. */
  stage: "unconfirmed" | "taken" | "booked" | "closed" | "cancelled";
  startsAt: string;
  minutes: number;
  timeZone: string;
  /** The start of the booked call that confirming this one would cancel. */
  replaces?: string;
  picker?: Picker;
}

export async function pickerForVisitor(
  view: MonthQuery & { timeZone: string },
  call?: IntroCall,
): Promise<Picker> {
  // A move starts from the day that the call has.
  const day = view.day ?? (call && dateAt(call.startsAt, view.timeZone));
  return loadPicker({ ...view, ...(await offerToVisitor(db, call)), day, actor: VISITOR });
}

async function stageOf(call: IntroCall): Promise<LinkedCall["stage"]> {
  if (call.status === "cancelled") return "cancelled";
  if (call.status === "booked") return objectionToChange(call, VISITOR) ? "closed" : "booked";
  return (await isStillFree(db, call)) ? "unconfirmed" : "taken";
}

/** Changes nothing, since mail scanners open links. Null for a link that opens no call. */
export async function openCallLink(
  token: string,
  view: MonthQuery & { timeZone: string | null },
): Promise<LinkedCall | null> {
  const call = await callOfLink(db, token);
  if (!call || (call.status === "requested" && !offersIntroCalls(settings()))) return null;
  const stage = await stageOf(call);
  const timeZone = view.timeZone ?? call.timeZone;
  const replaced = call.status === "requested" ? await callReplacedBy(db, call) : null;
  const offersTimes = stage !== "closed" && stage !== "cancelled";
  return {
    ...(call.status === "booked" && (await hostOf(db, call))),
    stage,
    timeZone,
    startsAt: call.startsAt.toISOString(),
    minutes: minutesIn(call),
    replaces: replaced?.startsAt.toISOString(),
    picker: offersTimes ? await pickerForVisitor({ ...view, timeZone }, call) : undefined,
  };
}
