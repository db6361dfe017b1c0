import type { DateOrder } from "../import/dates";
import type { Source } from "./sources";

/** For a person who has no account here, such as a former employee. */
export const NOT_ON_STAFF = "nobody";
/** For a task whose rows are not wanted. No service's id has a space. */
export const TASK_LEFT_OUT = "left out";

/** What the other tool's names stand for here. The rows of one that has no match are left out. */
export interface Matches {
  dateOrder: DateOrder | null;
  /** A user's id, or `NOT_ON_STAFF`. */
  people: Map<Source, string>;
  clients: Map<Source, string>;
  /** A service's id, or `TASK_LEFT_OUT`. */
  tasks: Map<Source, string>;
  /** The service of every task that has no match of its own. */
  otherTasks: string | null;
}

export function serviceFor(task: Source, { tasks, otherTasks }: Matches): string | null {
  const service = tasks.get(task) ?? otherTasks;
  return service === TASK_LEFT_OUT ? null : service;
}

/** Those of the sources for which `find` has an answer. */
export function matchEach(
  sources: Source[],
  find: (source: Source, index: number) => string | null | undefined,
): Map<Source, string> {
  return new Map(
    sources.flatMap((source, index) => {
      const match = find(source, index);
      return match ? [[source, match]] : [];
    }),
  );
}

export function personLabel({ name, detail: email }: Source): string {
  return name || email || "No person";
}

export function clientLabel({ name, detail: project }: Source): string {
  return name || (project ? `No client, project ${project}` : "No client");
}

export function taskLabel({ name }: Source): string {
  return name || "No task";
}
