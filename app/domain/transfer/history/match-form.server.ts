/** What the form that matches a file's names shows. */
import { db } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../../accounts/client-label";
import { fullName } from "../../basics/format";
import { LISTED_CLIENTS } from "../../clients/list.server";
import type { DateOrder } from "../import/dates";
import type { DateDoubt } from "./days";
import type { MatchedHistory } from "./drafts.server";
import { listAllStaff } from "./matching.server";
import type { Source } from "./sources";

export interface MatchForm {
  step: "match";
  dateDoubt: DateDoubt | null;
  dateOrder: DateOrder | null;
  people: (Source & { match: string })[];
  clients: (Source & { match: ClientLabel | null })[];
  tasks: (Source & { match: string })[];
  otherTasks: string | null;
  staff: { value: string; label: string }[];
  /** What a client's field offers. Any other client can be typed. */
  suggestions: ClientLabel[];
}

const MAX_SUGGESTIONS = 500;

export async function loadMatchForm(actor: Principal, file: MatchedHistory): Promise<MatchForm> {
  authorize(actor, "data.transfer");
  const { dateOrder, otherTasks, people, clients, tasks } = file.matches;
  const matched = await db.client.findMany({
    where: { id: { in: [...clients.values()] }, closedAt: null },
    ...CLIENT_COLUMNS,
  });
  const labels = new Map(matched.map((client) => [client.id, labelClient(client)]));
  const newest = await db.client.findMany({
    where: LISTED_CLIENTS,
    orderBy: { createdAt: "desc" },
    take: MAX_SUGGESTIONS,
    ...CLIENT_COLUMNS,
  });
  return {
    step: "match",
    dateDoubt: file.dateDoubt,
    dateOrder,
    otherTasks,
    people: file.people.map((person) => ({ ...person, match: people.get(person) ?? "" })),
    clients: file.clients.map((client) => ({
      ...client,
      match: labels.get(clients.get(client) ?? "") ?? null,
    })),
    tasks: file.tasks.map((task) => ({ ...task, match: tasks.get(task) ?? "" })),
    staff: (await listAllStaff()).map((user) => ({ value: user.id, label: fullName(user) })),
    suggestions: newest.map(labelClient),
  };
}
