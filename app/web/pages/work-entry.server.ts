/** What the dialogs of the timesheet share. */
import { dateAt, isDate } from "~/domain/basics/days";
import { DomainError } from "~/domain/basics/errors";
import { formatDate, formatHours } from "~/domain/basics/format";
import { parseDate } from "~/domain/basics/typed-date";
import type { ChoiceQuery, ClientChoices } from "~/domain/clients/choices.server";
import {
  type ClientHours,
  entryToChange,
  hoursOfClients,
  recentClientIds,
} from "~/domain/reports/work/entry-form.server";
import { isGlobalTestMode } from "~/domain/settings/store.server";
import type { SavedWork } from "~/domain/work/enter.server";
import { type EntryStep, fieldsOf, type WorkEntry } from "~/domain/work/entry.server";
import { describeAccount } from "~/domain/work/fates";
import { WHOLE_TEAM } from "~/domain/work/grid";
import { formatLength } from "~/domain/work/length";
import { now } from "~/platform/clock";
import type { Visit } from "../request/gate.server";
import type { SavedValues } from "../shared/saved-values";
import { loadClientChoices } from "./client-picker.server";

export interface WorkChoices {
  clients: ClientChoices;
  hours: ClientHours[];
  isTest: boolean;
}

/** The day that the address names, or the viewer's today. */
export function dayParam({ url, timeZone }: Visit): string {
  const date = parseDate(url.searchParams.get("date") ?? "");
  return date && isDate(date) ? date : dateAt(now(), timeZone);
}

/** Null for the actor's own time, which is also where the whole team's page adds work. */
export function staffParam({ url }: Visit): string | null {
  const staff = url.searchParams.get("staff");
  return staff && staff !== WHOLE_TEAM ? staff : null;
}

export async function loadWorkChoices(
  visit: Visit,
  {
    entry,
    isTest = entry?.session.isTest ?? isGlobalTestMode(),
    ...query
  }: Partial<ChoiceQuery> & { entry?: WorkEntry; isTest?: boolean } = {},
): Promise<WorkChoices> {
  const { actor } = visit;
  const clients = await loadClientChoices(visit, {
    recentIds: await recentClientIds(actor),
    ...query,
  });
  const clientIds = [...new Set(clients.options.map(({ clientId }) => clientId))];
  return {
    clients,
    hours: await hoursOfClients(actor, { clientIds, entry, isTest }),
    isTest,
  };
}

export function describeSaved({ minutes, date, isTest, accounted }: SavedWork): string {
  return `Saved ${formatHours(minutes)}${isTest ? " of test work" : ""} on ${formatDate(date)}: ${describeAccount(accounted)}.`;
}

/** An entry by the names of its form's fields. */
export function savedEntry(entry: WorkEntry): SavedValues {
  const { client, service, projectId, date, minutes, note, isNotCharged } = fieldsOf(entry);
  return {
    client,
    service,
    project: projectId,
    date,
    duration: formatLength(minutes),
    note,
    notCharged: isNotCharged,
  };
}

/** Empty for an entry that has gone, so that the operation refuses it and what was typed is kept. */
export async function savedEntryNow(step: EntryStep): Promise<SavedValues> {
  try {
    return savedEntry((await entryToChange(step)).entry);
  } catch (error) {
    if (error instanceof DomainError) return {};
    throw error;
  }
}
